"""EXAM (Du et al. 2019): explicit interaction between each word and each class."""

import torch
from torch import nn
from torch.nn import functional

from zuiming.networks.base import Batch, Blueprint, Network, Output
from zuiming.networks.encoders import WordVectors

RADIUS = 3
REGION = 2 * RADIUS + 1


class Exam(Network):
    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        shape = plan.architecture
        self.length = shape.max_words
        self.vectors = WordVectors(plan)
        self.contexts = nn.Embedding(plan.words, REGION * shape.vector_size)
        nn.init.normal_(self.contexts.weight, std=0.05)
        self.dropout = nn.Dropout(shape.dropout)
        self.classes = nn.Linear(shape.vector_size, plan.labels)
        nn.init.zeros_(self.classes.bias)  # it is summed over all positions
        self.aggregate = nn.Sequential(
            nn.Linear(self.length, 2 * self.length), nn.ReLU(), nn.Linear(2 * self.length, 1)
        )

    def read(self, batch: Batch) -> Output:
        # The aggregation has weights for each position, so every text gets the full length.
        words = functional.pad(batch["words"], (0, self.length), value=-1)[:, : self.length]
        vectors, mask = self.vectors(words)
        padded = functional.pad(vectors, (0, 0, RADIUS, RADIUS))
        regions = torch.stack([padded[:, offset : offset + self.length] for offset in range(REGION)], 2)
        contexts = self.contexts(words.clamp(min=0)).view_as(regions)  # (B, T, region, H)
        states = self.dropout((contexts * regions).max(2).values)
        interaction = (self.classes(states) * mask[..., None]).transpose(1, 2)  # (B, L, T)
        return Output(self.aggregate(interaction).squeeze(-1) + interaction.sum(-1))
