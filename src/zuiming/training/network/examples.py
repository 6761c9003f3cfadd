"""Encoded cases with their targets, handed out as batches."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch

from zuiming.models.network import BATCH_TOKENS, send, tensors
from zuiming.models.tokens import Encoded, by_length, collate
from zuiming.networks.base import Batch

# Batches come in few lengths: for each shape, a GPU plans its recurrent kernels and a CPU keeps its bf16 ones.
LENGTH_STEP = 32
_MULTIPLES = {"cpu": {"pieces": LENGTH_STEP}, "cuda": {"words": LENGTH_STEP}}


@dataclass
class Examples:
    inputs: list[Encoded]
    gold: Sequence[Collection[str]]
    columns: dict[str, torch.Tensor] = field(default_factory=dict)  # further entries of a batch, a row for each case

    def batch(self, indices: list[int], device: torch.device) -> Batch:
        ids = collate([self.inputs[index] for index in indices], _MULTIPLES[device.type])
        rows = {name: send(column[indices], device).float() for name, column in self.columns.items()}
        return tensors(ids, device) | rows

    def in_order_of_length(self, device: torch.device) -> Iterator[tuple[list[int], Batch]]:
        for indices in by_length(self.inputs, BATCH_TOKENS[device.type]):
            yield indices, self.batch(indices, device)


def indicator(gold: Sequence[Collection[str]], labels: Sequence[str]) -> torch.Tensor:
    """(cases, labels), true where a case has the label. Labels outside the list are passed over."""
    column = {label: index for index, label in enumerate(labels)}
    marks = np.zeros((len(gold), len(labels)), bool)
    for row, wanted in zip(marks, gold, strict=True):
        row[[column[label] for label in wanted if label in column]] = True
    return torch.from_numpy(marks)
