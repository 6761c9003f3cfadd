"""LSAN (Xiao et al. 2019): self-attention and label attention, mixed by a gate for each label."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from zuiming.networks.base import Batch, Blueprint, Network, Output
from zuiming.networks.encoders import Recurrent, WordVectors
from zuiming.networks.pooling import AttentionPool, mean_pool

INNER = 200


class Lsan(Network):
    """Label vectors meet each direction's states, so both have `vector_size`."""

    label_vectors: Tensor

    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        size = plan.architecture.vector_size
        self.vectors = WordVectors(plan)
        self.dropout = nn.Dropout(plan.architecture.dropout)
        self.recurrent = Recurrent("bilstm", size, size)
        self.register_buffer("label_vectors", torch.zeros(plan.labels, size))
        self.self_attention = AttentionPool(2 * size, plan.labels, INNER)
        self.label_gate = nn.Linear(2 * size, 1)
        self.self_gate = nn.Linear(2 * size, 1)
        self.head = nn.Linear(2 * size, plan.labels)

    def meet_labels(self, names: Batch) -> None:
        self.label_vectors.copy_(functional.normalize(mean_pool(*self.vectors(names["words"]))))

    def read(self, batch: Batch) -> Output:
        vectors, mask = self.vectors(batch["words"])
        states = self.recurrent(self.dropout(vectors), mask) * mask[..., None]
        by_self = self.self_attention(states, mask[:, None])  # (B, L, 2H)
        by_label = torch.cat([self.label_vectors @ (half.transpose(1, 2) @ half) for half in states.chunk(2, -1)], -1)
        label_share, self_share = self.label_gate(by_label).sigmoid(), self.self_gate(by_self).sigmoid()
        gate = label_share / (label_share + self_share + 1e-9)
        return Output(self.head((gate * by_label + (1 - gate) * by_self).mean(1)))
