"""What every kind of model offers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]


class Scorer(Protocol):
    def score(self, texts: Sequence[str]) -> Floats:
        """Probabilities, (texts, labels), in the manifest's label order. A row never depends on its batch."""

    def weigh(self, text: str, labels: Sequence[int]) -> Floats:
        """How much each character of the text as given speaks for each of these labels: (labels, characters)."""


class Reading(NamedTuple):
    """The best labels for each text, and whatever else the model makes of it."""

    labels: Indices  # (texts, places), best first
    probabilities: Floats
    in_scope: Floats | None = None  # the probability that the text tells of a crime
    terms: Floats | None = None  # (texts, terms): a distribution over `outcomes.MONTHS` and life
    companions: Floats | None = None  # (texts, articles): how the text shifts the odds of each companion article


def best(scores: Floats, places: int) -> tuple[Indices, Floats]:
    """The columns and values of each row's highest scores, highest first."""
    places = min(places, scores.shape[1])
    rows = np.arange(len(scores))[:, None]
    columns = np.argpartition(scores, -places, axis=1)[:, -places:]
    columns = columns[rows, np.argsort(-scores[rows, columns], axis=1, kind="stable")]
    return columns, scores[rows, columns]
