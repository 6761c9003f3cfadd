"""HLCP (Liu et al. 2019): a decoder walks the tree of the law, from chapter to section to charge.

The tree is small, so every path is scored and no beam is needed.
"""

import torch
from torch import Tensor, nn

from zuiming.networks.base import Batch, Blueprint, Network, Output
from zuiming.networks.encoders import Recurrent, WordEncoder
from zuiming.networks.pooling import masked_softmax, max_pool, mean_pool

ATTENTION_SIZE = 64


class NormalisedLstmCell(nn.Module):
    def __init__(self, size: int, hidden: int) -> None:
        super().__init__()
        self.gates = nn.Linear(size + hidden, 4 * hidden, bias=False)
        self.gate_norm, self.cell_norm = nn.LayerNorm([4, hidden]), nn.LayerNorm(hidden)

    def forward(self, inputs: Tensor, state: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
        gates = self.gate_norm(self.gates(torch.cat([inputs, state], -1)).unflatten(-1, (4, -1)))
        admit, forget, emit, candidate = gates.unbind(-2)
        cell = (forget + 1).sigmoid() * cell + admit.sigmoid() * candidate.tanh()
        return emit.sigmoid() * self.cell_norm(cell).tanh(), cell


class Hlcp(Network):
    # For each chapter, section and label, the index of its parent on the level above.
    chapter_parents: Tensor
    section_parents: Tensor
    label_parents: Tensor
    chapter_words: Tensor
    section_words: Tensor

    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        self.keep_tables(plan, "chapter_parents", "section_parents", "label_parents", "chapter_words", "section_words")
        self.encoder = WordEncoder(plan)
        size = self.encoder.size
        self.names = Recurrent("lstm", plan.architecture.vector_size, size)
        self.root = nn.Parameter(torch.zeros(1, size))
        self.decoder = NormalisedLstmCell(2 * size, size)
        self.keys, self.query = nn.Linear(size, ATTENTION_SIZE), nn.Linear(size, ATTENTION_SIZE, bias=False)
        self.score = nn.Linear(ATTENTION_SIZE, 1, bias=False)
        self.dropout = nn.Dropout(plan.architecture.dropout)
        self.heads = nn.ModuleList(nn.Linear(2 * size, len(parents)) for parents in self._levels())

    def read(self, batch: Batch) -> Output:
        states, mask = self.encoder(batch)
        keys = self.keys(states)[:, None]
        state = cell = self.dropout(max_pool(states, mask))[:, None]  # (B, nodes of this level, H)
        context = mean_pool(states, mask)[:, None]
        paths = torch.zeros_like(state[..., 0])  # each node's log-probability
        names = (self.root, self._name(self.chapter_words), self._name(self.section_words))
        for name, parents, head in zip(names, self._levels(), self.heads, strict=True):
            state, cell = self.decoder(torch.cat([name.expand_as(context), context], -1), state, cell)
            scores = self.score((keys + self.query(state)[:, :, None]).tanh()).squeeze(-1)
            context = masked_softmax(scores, mask[:, None]) @ states
            is_child = parents == torch.arange(name.shape[0], device=parents.device)[:, None]  # (nodes, children)
            steps = head(self.dropout(torch.cat([state, context], -1))).masked_fill(~is_child, -1e4).log_softmax(-1)
            paths = paths[:, parents] + (steps * is_child).sum(1)
            state, cell, context = state[:, parents], cell[:, parents], context[:, parents]
        return Output(paths)

    def _levels(self) -> tuple[Tensor, ...]:
        return self.chapter_parents, self.section_parents, self.label_parents

    def _name(self, words: Tensor) -> Tensor:
        vectors, mask = self.encoder.vectors(words)
        return max_pool(self.names(vectors, mask), mask)
