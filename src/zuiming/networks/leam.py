"""LEAM (Wang et al. 2018): words are weighted by how well their neighbourhood matches any label."""

import torch
from torch import nn
from torch.nn import functional

from zuiming.networks.base import Batch, Blueprint, Network, Output
from zuiming.networks.encoders import Convolution, WordVectors
from zuiming.networks.pooling import masked_softmax, mean_pool, weighted_sum


class Leam(Network):
    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        shape = plan.architecture
        self.vectors = WordVectors(plan)
        self.label_vectors = nn.Parameter(torch.zeros(plan.labels, shape.vector_size))
        self.phrases = Convolution(plan.labels, plan.labels, shape.widths[0])
        self.dropout = nn.Dropout(shape.dropout)
        self.head = nn.Sequential(
            nn.Linear(shape.vector_size, shape.dense),
            nn.ReLU(),
            nn.Dropout(shape.dropout),
            nn.Linear(shape.dense, plan.labels),
        )

    def meet_labels(self, names: Batch) -> None:
        self.label_vectors.copy_(mean_pool(*self.vectors(names["words"])))

    def read(self, batch: Batch) -> Output:
        vectors, mask = self.vectors(batch["words"])
        cosines = functional.normalize(vectors, dim=-1) @ functional.normalize(self.label_vectors).T  # (B, T, L)
        weights = masked_softmax(self.phrases(cosines, mask).relu().max(-1).values, mask)
        logits = self.head(weighted_sum(weights, self.dropout(vectors)))
        if not self.training:
            return Output(logits)
        each_label_is_itself = -self.head(self.label_vectors).log_softmax(-1).diagonal().mean()
        return Output(logits, penalty=each_label_is_itself)
