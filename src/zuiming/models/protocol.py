"""What every kind of model offers."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Scorer(Protocol):
    def score(self, texts: Sequence[str]) -> Floats:
        """Probabilities, (texts, labels), in the manifest's label order. A row never depends on its batch."""

    def weigh(self, text: str, labels: Sequence[int]) -> Floats:
        """How much each character of the text as given speaks for each of these labels: (labels, characters)."""
