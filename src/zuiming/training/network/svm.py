"""Fit the TF-IDF SVM that is a baseline by itself, and Fact-Law's way to shortlist articles."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC
from torch import Tensor

from zuiming.models.tokens import UNKNOWN, Ids
from zuiming.progress import Progress


def fit_svm(texts: Sequence[Ids], targets: Tensor, features: int, progress: Progress) -> dict[str, Tensor]:
    """One against the rest for each column of `targets`, on the words with an id up to `features`."""
    known = [ids[(ids != UNKNOWN) & (ids <= features)] for ids in texts]
    bounds = np.cumsum([0, *map(len, known)])
    counts = csr_matrix((np.ones(bounds[-1]), np.concatenate(known), bounds), (len(known), features + 1))
    counts.sum_duplicates()
    weighting = TfidfTransformer()
    vectors = weighting.fit_transform(counts)
    weighting.idf_[UNKNOWN] = 0
    weights, biases = torch.zeros(targets.shape[1], features + 1), targets.all(0) * 2.0 - 1
    progress.start("SVM", targets.shape[1])
    for label, column in enumerate(targets.T.numpy()):
        if column.any() and not column.all():
            svm = LinearSVC(random_state=0).fit(vectors, column)
            weights[label], biases[label] = torch.from_numpy(svm.coef_[0]), svm.intercept_[0]
        progress.advance()
    return {"idf": torch.from_numpy(weighting.idf_).float(), "svm_weights": weights, "svm_biases": biases}
