"""Shortlists for the training cases, each from a linear stage that never saw the case."""

import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from zuiming.models.ranker.shortlist import FirstStage, Shortlist
from zuiming.progress import Progress
from zuiming.training.ranker.corpus import Corpus, Kind
from zuiming.training.ranker.joining import Joined, joined_shortlists
from zuiming.training.ranker.settings import Settings
from zuiming.training.ranker.vectors import Vectors, rows_of

Mask = NDArray[np.bool_]

_THREADS = 2  # each holds a table of weights
_MOST_HIDDEN_CASES = 150


def cross_fit(
    corpus: Corpus,
    vectors: Vectors,
    fit: Callable[[Mask], FirstStage],
    settings: Settings,
    seed: int,
    progress: Progress,
) -> tuple[FirstStage, Shortlist, Joined, Mask]:
    """The stage fitted on everything, the out-of-fold shortlists, and the cases whose label was hidden in their fold.

    Each fold hides all real cases of a few labels, so that the reranker learns to find a label by its card alone.
    """
    folds = np.array([zlib.crc32(text.encode(errors="replace"), seed) for text in corpus.origins]) % settings.folds
    real = np.isin(corpus.kinds, (Kind.REAL, Kind.CLAUSE))
    counts = corpus.counts(corpus.kinds == Kind.REAL)
    described = np.array([label in corpus.cards for label in corpus.labels])
    hideable = np.random.default_rng(seed).permutation(
        np.flatnonzero(described & (counts > 0) & (counts < _MOST_HIDDEN_CASES))
    )
    each = int(settings.hidden_share * len(hideable))
    hidden = [
        real & (corpus.targets[:, hideable[fold * each : (fold + 1) * each]].sum(axis=1) > 0)
        for fold in range(settings.folds)
    ]

    def shortlist(fold: int) -> tuple[Shortlist, Joined]:
        own = folds == fold
        stage, random = fit(~own & ~hidden[fold]), np.random.default_rng([seed, fold])
        listed = stage.shortlist(rows_of(vectors.matrix[own]), vectors.lengths[own])
        return listed, joined_shortlists(corpus, vectors, stage, own & ~hidden[fold], random)

    progress.start("Fitting the linear stage", settings.folds + 1)
    pool, parts = ThreadPoolExecutor(_THREADS), []
    try:
        whole = pool.submit(fit, np.ones(len(folds), bool))
        for part in pool.map(shortlist, range(settings.folds)):
            parts.append(part)
            progress.advance()
    finally:
        pool.shutdown(cancel_futures=True)
    places = np.argsort(np.argsort(folds, kind="stable"))
    lists, joins = zip(*parts, strict=True)
    listed = Shortlist(*(np.concatenate(arrays)[places] for arrays in zip(*lists, strict=True)))
    joined = Joined(*map(np.concatenate, zip(*joins, strict=True)))
    return whole.result(), listed, joined, np.choose(folds, hidden)
