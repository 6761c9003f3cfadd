"""BERT-ACNN (Yang et al. 2019), and with parts left out, all of that paper's other rows."""

from typing import Self, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from zuiming.networks.architecture import Architecture
from zuiming.networks.base import Batch, Blueprint, Network, Output
from zuiming.networks.encoders import BertEncoder, Convolution, Recurrent, WordVectors
from zuiming.networks.pooling import masked_softmax, max_pool, mean_pool


class PositionAttention(nn.Module):
    """One score for each position, a softmax over positions, then a product.

    The paper's texts all have 400 positions. Ours keep their own length, so the weights are multiplied by it;
    otherwise a long text's features would be a tenth the size of a short one's.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.score = nn.Linear(size, 1)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        weights = masked_softmax(self.score(states).squeeze(-1), mask) * mask.sum(1, keepdim=True)
        return states * weights[..., None]


class Normalisation(nn.BatchNorm1d):
    """Batch norm over the last axis, which also takes a batch of one."""

    def forward(self, states: Tensor) -> Tensor:
        rows = states.reshape(-1, self.num_features)
        learn = self.training and len(rows) > 1
        normal = functional.batch_norm(rows, self.running_mean, self.running_var, self.weight, self.bias, learn)
        return normal.view_as(states)

    def gain(self) -> Tensor:
        return self.weight / (cast(Tensor, self.running_var) + self.eps).sqrt()


class Branch(nn.Module):
    """The filters of one width, with their own attention layers."""

    def __init__(self, shape: Architecture, width: int) -> None:
        super().__init__()
        sizes = [shape.vector_size] + [shape.hidden] * (shape.layers - 1)
        self.before = PositionAttention(shape.vector_size) if shape.attention in ("embedding", "both") else None
        self.convolutions = nn.ModuleList(Convolution(size, shape.hidden, width) for size in sizes)
        self.norms = nn.ModuleList(Normalisation(shape.hidden) for _ in sizes)
        self.after = PositionAttention(shape.hidden) if shape.attention in ("convolution", "both") else None

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """The attended features, (B, T, filters)."""
        if self.before is not None:
            states = self.before(states, mask)
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            states = norm(convolution(states, mask)).relu()
        return states if self.after is None else self.after(states, mask)

    def spread(self, evidence: Tensor) -> Tensor:
        """Share what each position found, (B, T, K), among the words that its filters read."""
        for convolution in self.convolutions:
            left, right = cast(Convolution, convolution).margins
            padded = functional.pad(evidence.transpose(1, 2), (right, left))
            evidence = functional.avg_pool1d(padded, left + right + 1, 1).transpose(1, 2)
        return evidence


class WordSummary(nn.Module):
    def __init__(self, plan: Blueprint) -> None:
        super().__init__()
        shape = plan.architecture
        self.vectors = WordVectors(plan)
        self.dropout = nn.Dropout(shape.dropout)
        self.branches = nn.ModuleList(Branch(shape, width) for width in shape.widths if shape.encoder == "cnn")
        self.recurrent: Recurrent | None = None
        self.size = shape.hidden * len(self.branches) or shape.vector_size
        if shape.encoder not in ("cnn", "mean"):
            self.recurrent = Recurrent(shape.encoder, shape.vector_size, shape.hidden, shape.layers)
            self.size = self.recurrent.size

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The summary, (B, H), and the states that were pooled into it."""
        vectors, mask = self.vectors(batch["words"])
        if self.recurrent is not None:
            states = self.recurrent(self.dropout(vectors), mask)
        elif self.branches:
            dropped = self.dropout(vectors)
            states = torch.cat([branch(dropped, mask) for branch in self.branches], -1)
        else:
            return mean_pool(vectors, mask), vectors
        return max_pool(states, mask), states

    def credit(self, worth: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        """Give each feature's worth to the asked labels, (B, H, K), to the words where it peaked: (B, T, K)."""
        peaks = ((states == max_pool(states, mask)[:, None]) & mask[..., None]).float()
        peaks = peaks / peaks.sum(1, keepdim=True)
        count = len(self.branches)
        parts = zip(self.branches, peaks.chunk(count, 2), worth.chunk(count, 1), strict=True)
        return torch.stack([cast(Branch, branch).spread(where @ what) for branch, where, what in parts]).sum(0)


class SentenceVector(BertEncoder):
    """Frozen BERT's mean state. Training computes it once for each case and passes it in."""

    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        self.requires_grad_(False).eval()

    def train(self, mode: bool = True) -> Self:
        return super().train(False)

    def summarise(self, batch: Batch) -> Tensor:
        return batch["sentence"] if "sentence" in batch else mean_pool(*self(batch))


class Acnn(Network):
    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        shape = plan.architecture
        self.words = WordSummary(plan) if shape.reads_words else None
        self.sentence = SentenceVector(plan) if shape.sentence_vector else None
        size = sum(part.size for part in (self.words, self.sentence) if part is not None)
        self.norm, self.dense = Normalisation(size), nn.Linear(size, shape.dense)
        self.dropout, self.head = nn.Dropout(shape.dropout), nn.Linear(shape.dense, plan.labels)

    def read(self, batch: Batch) -> Output:
        parts = [] if self.sentence is None else [self.sentence.summarise(batch)]
        if self.words is not None:
            summary, states = self.words(batch)
            parts.insert(0, summary)
        hidden = self.dense(self.norm(torch.cat(parts, -1))).relu()
        logits = self.head(self.dropout(hidden))
        if self.words is None or "asked" not in batch:
            return Output(logits)
        # Given which of its units are active, the head is linear, so a logit is a sum over the features.
        slopes = (self.head.weight[batch["asked"]] * (hidden > 0)[:, None]) @ self.dense.weight * self.norm.gain()
        worth = slopes[..., : self.words.size].transpose(1, 2) * summary[..., None]
        return Output(logits, self.words.credit(worth, states, batch["words"] >= 0))
