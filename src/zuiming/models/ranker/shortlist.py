"""The first stage: linear scores for all labels, then the features by which the best few are ranked."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zuiming.models.protocol import Floats, Indices, best
from zuiming.models.ranker.layers import log_softmax
from zuiming.models.ranker.table import Table
from zuiming.text.compiled import compiled
from zuiming.text.features import Rows

SHORTLIST = 12
# The table's columns after the labels. Companion articles follow the terms.
CRIME, SPOKEN, SEVERAL, FIRST_TERM = range(4)
TERM_STEPS = (0, 4, 6, 9, 12, 18, 30, 48, 84, 130)  # each has a column for "more months than this"
FIRST_COMPANION = FIRST_TERM + len(TERM_STEPS)


class Shortlist(NamedTuple):
    labels: Indices  # (texts, places); the first SHORTLIST places are reranked
    log_shares: Floats  # the softmax over those places
    features: Floats  # (texts, SHORTLIST, features)
    columns: Floats  # the table's columns after the labels


class FirstStage(NamedTuple):
    table: Table
    priors: Floats  # (labels,)
    traits: Floats  # (labels, traits): how much the model has seen of each label
    together: NDArray[np.float16]  # (labels, labels): the share of one's cases that also have the other
    kinship: NDArray[np.float16]  # (labels, labels): how far the same words speak for both
    profile_features: NDArray[np.int32]  # (labels, profiles, size): the features of what describes each label
    profile_weights: NDArray[np.uint8]

    def shortlist(self, rows: Rows, lengths: Floats, places: int = SHORTLIST) -> Shortlist:
        sums = self.table.apply(rows)
        scores, columns = sums[:, : len(self.priors)] + self.priors, sums[:, len(self.priors) :]
        ranked, top_scores = best(scores, max(places, SHORTLIST))
        labels, scores = np.ascontiguousarray(ranked[:, :SHORTLIST]), top_scores[:, :SHORTLIST]
        log_shares = log_softmax(scores)
        shares = np.exp(log_shares)
        matches = np.zeros((*labels.shape, self.profile_features.shape[1], 2), np.float32)
        spread = np.zeros(len(self.table.head) + len(self.table.tail), np.uint8)
        _match(*rows, labels, self.profile_features, self.profile_weights, spread, matches)
        matches = matches.reshape(*labels.shape, -1)
        with_first, with_second = self.together[labels[:, :1], labels], self.together[labels[:, 1:2], labels]
        partners = with_first * shares[:, :1] + with_second * shares[:, 1:2]
        each = (
            log_shares,
            shares,
            scores,
            scores * np.sqrt(lengths)[:, None],
            np.log(partners + 1e-3),
            self.kinship[labels[:, :1], labels] * shares[:, :1] + self.kinship[labels[:, 1:2], labels] * shares[:, 1:2],
            np.log1p(lengths)[:, None],
            columns[:, [SPOKEN]],
            columns[:, [SEVERAL]],
        )
        features = np.concatenate(
            [np.stack(np.broadcast_arrays(*each), axis=-1), self.traits[labels], matches], axis=-1, dtype=np.float32
        )
        return Shortlist(ranked, top_scores + (log_shares - scores)[:, :1], features, columns)


@compiled
def _match(
    values: Floats,
    features: NDArray[np.int32],
    bounds: NDArray[np.int64],
    labels: Indices,
    profile_features: NDArray[np.int32],
    profile_weights: NDArray[np.uint8],
    spread: NDArray[np.uint8],
    matches: Floats,
) -> None:
    """The cosine to each profile of each listed label, and the share of that profile which the text has."""
    for text in range(len(labels)):
        for cell in range(bounds[text], bounds[text + 1]):
            spread[features[cell]] = 1 + int(values[cell] * np.float32(254))
        for place in range(labels.shape[1]):
            label = labels[text, place]
            for profile in range(profile_features.shape[1]):
                own, weights = profile_features[label, profile], profile_weights[label, profile]
                cosine, share = np.int64(0), np.int64(0)
                for at in range(len(own)):
                    value, weight = np.int64(spread[np.uint32(own[at])]), np.int64(weights[at])
                    cosine += value * weight
                    share += min(value, 1) * weight * weight
                matches[text, place, profile, 0] = cosine / 255**2
                matches[text, place, profile, 1] = share / 255**2
        for cell in range(bounds[text], bounds[text + 1]):
            spread[features[cell]] = 0
