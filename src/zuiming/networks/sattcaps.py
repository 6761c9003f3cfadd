"""An approximation of SAttCaps (Le et al. 2020): votes pass through self-attention before they are routed."""

import torch
from torch import nn
from torch.nn import functional

from zuiming.networks.base import Batch, Blueprint, Network, Output
from zuiming.networks.encoders import WordEncoder
from zuiming.networks.routing import squash

CAPSULES = 10
CAPSULE_SIZE = 32
ROUNDS = 3


class SAttCaps(Network):
    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        shape = plan.architecture
        self.encoder = WordEncoder(plan)
        self.project = nn.Linear(self.encoder.size, CAPSULES * CAPSULE_SIZE, bias=False)
        self.head = nn.Sequential(
            nn.Linear(CAPSULES * CAPSULE_SIZE, shape.dense),
            nn.ReLU(),
            nn.Dropout(shape.dropout),
            nn.Linear(shape.dense, plan.labels),
        )

    def read(self, batch: Batch) -> Output:
        states, mask = self.encoder(batch)
        projected = self.project(states).unflatten(-1, (CAPSULES, CAPSULE_SIZE)).transpose(1, 2)  # (B, J, T, size)
        votes = functional.scaled_dot_product_attention(projected, projected, projected, mask[:, None, None])
        votes = votes * mask[:, None, :, None]
        agreement = torch.zeros_like(votes[..., :1])
        for _ in range(ROUNDS):
            capsules = squash((agreement.softmax(1) * votes).sum(2))
            agreement = agreement + votes @ capsules[..., None]
        return Output(self.head(capsules.flatten(1)))
