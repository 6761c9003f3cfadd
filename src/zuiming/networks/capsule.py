"""CNN-Capsule (Zhao et al. 2018). One width is their model A, and three are model B."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from zuiming.networks.base import Batch, Blueprint, Network, Output
from zuiming.networks.encoders import Convolution, WordVectors
from zuiming.networks.routing import Routing, squash

TYPES = 16
CAPSULE_SIZE = 16
ROUNDS = 3
SOFTNESS = 0.5


class CapsuleBranch(nn.Module):
    def __init__(self, plan: Blueprint, width: int) -> None:
        super().__init__()
        shape = plan.architecture
        self.convolution = Convolution(shape.vector_size, shape.hidden, width, stride=2)
        self.primary = nn.Linear(shape.hidden, TYPES * CAPSULE_SIZE)
        self.local = Routing(CAPSULE_SIZE, TYPES, CAPSULE_SIZE, ROUNDS, SOFTNESS)
        self.classes = Routing(CAPSULE_SIZE, plan.labels, CAPSULE_SIZE, ROUNDS, SOFTNESS)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        features = self.primary(self.convolution(vectors, mask).relu())
        mask = mask[:, ::2, None]
        primary = squash(features.unflatten(-1, (TYPES, CAPSULE_SIZE)), SOFTNESS) * mask[..., None]
        padded = functional.pad(primary, (0, 0, 0, 0, 1, 1))
        window = torch.cat([padded[:, :-2], primary, padded[:, 2:]], 2)  # (B, T / 2, 3 × types, size)
        local = self.local(window, mask)
        classes: Tensor = self.classes(local.flatten(1, 2), mask.expand(-1, -1, TYPES).flatten(1))
        return (classes.square().sum(-1) + 1e-9).sqrt()


class CnnCapsule(Network):
    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        self.vectors = WordVectors(plan)
        self.dropout = nn.Dropout(plan.architecture.dropout)
        self.branches = nn.ModuleList(CapsuleBranch(plan, width) for width in plan.architecture.widths)

    def read(self, batch: Batch) -> Output:
        vectors, mask = self.vectors(batch["words"])
        vectors = self.dropout(vectors)
        lengths = torch.stack([branch(vectors, mask) for branch in self.branches]).mean(0)
        return Output(lengths.logit(1e-6))  # a capsule's length is its label's probability
