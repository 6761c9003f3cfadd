"""An approximation of SECaps (He et al. 2019): two layers of an LSTM with routing, and an attention residual."""

import torch
from torch import nn

from zuiming.networks.base import Batch, Blueprint, Network, Output
from zuiming.networks.encoders import Recurrent, WordVectors
from zuiming.networks.pooling import masked_softmax, weighted_sum
from zuiming.networks.routing import Routing

ROUNDS = 5


class SeCaps(Network):
    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        shape = plan.architecture
        self.vectors = WordVectors(plan)
        self.dropout = nn.Dropout(shape.dropout)
        self.first = Recurrent("lstm", shape.vector_size, shape.hidden)
        self.first_routing = Routing(shape.hidden, 10, 16, ROUNDS)
        self.second = Recurrent("lstm", 16, 128)
        self.second_routing = Routing(128, 5, 10, ROUNDS)
        self.score = nn.Linear(shape.vector_size, 1)
        self.head = nn.Sequential(
            nn.Linear(5 * 10 + shape.vector_size, shape.dense),
            nn.ReLU(),
            nn.Dropout(shape.dropout),
            nn.Linear(shape.dense, 512),
            nn.ReLU(),
            nn.Linear(512, plan.labels),
        )

    def read(self, batch: Batch) -> Output:
        vectors, mask = self.vectors(batch["words"])
        vectors = self.dropout(vectors)
        capsules = self.first_routing(self.first(vectors, mask), mask)
        every = torch.ones_like(capsules[..., 0], dtype=torch.bool)
        capsules = self.second_routing(self.second(capsules, every), every)
        residual = weighted_sum(masked_softmax(self.score(vectors).squeeze(-1).tanh(), mask), vectors)
        return Output(self.head(torch.cat([capsules.flatten(1), residual], -1)))
