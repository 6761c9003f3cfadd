"""TF-IDF with a linear SVM. scikit-learn fits the weights; this applies them."""

import torch
from torch import Tensor
from torch.nn import functional

from zuiming.networks.base import Batch, Blueprint, Network, Output


class Svm(Network):
    """The features are the commonest words, which have the lowest ids."""

    idf: Tensor
    svm_weights: Tensor
    svm_biases: Tensor

    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        self.keep_tables(plan, "idf", "svm_weights", "svm_biases")

    def margins(self, words: Tensor) -> Tensor:
        known = (words >= 0) & (words < self.idf.shape[0])
        empty = torch.zeros_like(words[:, :1]) * self.idf
        counts = empty.scatter_add(1, words * known, known.float())
        return functional.linear(functional.normalize(counts * self.idf), self.svm_weights, self.svm_biases)

    def read(self, batch: Batch) -> Output:
        return Output(self.margins(batch["words"]))
