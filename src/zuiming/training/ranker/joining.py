"""Pairs of cases read as one text. Few real cases have two unrelated crimes, though users often bring such facts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import norm

from zuiming.models.protocol import Floats
from zuiming.models.ranker.shortlist import FirstStage
from zuiming.training.ranker.corpus import Corpus, Kind
from zuiming.training.ranker.vectors import Vectors, rows_of

_SHARE = 0.2  # pairs for each case


class Joined(NamedTuple):
    features: Floats
    right: NDArray[np.bool_]


def joined_shortlists(
    corpus: Corpus, vectors: Vectors, stage: FirstStage, unseen: NDArray[np.bool_], random: np.random.Generator
) -> Joined:
    """From cases that `stage` has not seen, each joined to one of its own kind."""
    single = unseen & (corpus.targets.sum(axis=1) == 1)
    pairs = np.hstack([_pairs(corpus, np.flatnonzero(single & (corpus.kinds == kind)), random) for kind in Kind])
    counts = sparse.csr_array(
        (vectors.lengths[pairs.T].ravel(), pairs.T.ravel(), 2 * np.arange(pairs.shape[1] + 1)),
        shape=(pairs.shape[1], len(single)),
    )
    matrix = counts @ vectors.matrix
    lengths = norm(matrix, axis=1).astype(np.float32)
    listed = stage.shortlist(rows_of(sparse.diags_array(1 / lengths.clip(1e-6)) @ matrix), lengths)
    labels = corpus.targets.indices[corpus.targets.indptr[pairs]]
    return Joined(listed.features, (listed.labels == labels[:, :, None]).any(axis=0))


def _pairs(corpus: Corpus, cases: NDArray[np.intp], random: np.random.Generator) -> NDArray[np.intp]:
    """(2, pairs) of cases with different labels, the commonest crimes most often."""
    labels = corpus.targets.indices[corpus.targets.indptr[cases]]
    chances = np.sqrt(corpus.counts(corpus.kinds == Kind.REAL) + 1, dtype=float)[labels] / np.bincount(labels)[labels]
    drawn = (
        random.choice(len(cases), (2, int(_SHARE * len(cases))), p=chances / chances.sum())
        if len(cases)
        else np.empty((2, 0), np.intp)
    )
    return cases[drawn[:, labels[drawn[0]] != labels[drawn[1]]]]
