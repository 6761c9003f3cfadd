"""Ways to join the states of a text, (B, T, H), with the label vectors, (L, H). Each gives (B, H) and its attention."""

import torch
from torch import Tensor, nn

from zuiming.networks.pooling import AttentionPool, masked_softmax, mean_pool, weighted_sum


class BilinearAttention(nn.Module):
    """LeapBank's Equation 11. One softmax covers all pairs of a token and a label."""

    def __init__(self, size: int, rank: int) -> None:
        super().__init__()
        self.tokens = nn.Linear(size, rank)  # U
        self.labels = nn.Linear(size, rank)  # V
        self.importance = nn.Parameter(torch.randn(rank) / rank**0.5)  # p

    def forward(self, states: Tensor, mask: Tensor, labels: Tensor) -> Tensor:
        scores = self.tokens(states).relu() @ (self.labels(labels).relu() * self.importance).T  # (B, T, L)
        pairs = mask[..., None].expand_as(scores)
        return masked_softmax(scores.flatten(1), pairs.flatten(1)).view_as(scores)


class BilinearFusion(nn.Module):
    """The BAF block, Equations 9 and 10. `kind` is bilinear, or one of the paper's variants: uniform, concat, sum."""

    def __init__(self, size: int, rank: int, kind: str) -> None:
        super().__init__()
        self.kind = kind
        self.attend = None if kind == "uniform" else BilinearAttention(size, rank)
        self.tokens = nn.Linear(size, rank)  # U'
        self.labels = nn.Linear(size, rank)  # V'
        self.pool = nn.Linear(2 * rank if kind == "concat" else rank, size, bias=False)  # P

    def forward(self, states: Tensor, mask: Tensor, labels: Tensor) -> tuple[Tensor, Tensor | None]:
        token_side, label_side = self.tokens(states).relu(), self.labels(labels).relu()  # (B, T, rank), (L, rank)
        if self.attend is None:  # under a uniform map, the sum over pairs is a product of two means
            return self.pool(mean_pool(token_side, mask) * label_side.mean(0)), None
        attention = self.attend(states, mask, labels)
        if self.kind == "bilinear":
            return self.pool((token_side * (attention @ label_side)).sum(1)), attention
        sides = [weighted_sum(attention.sum(2), token_side), attention.sum(1) @ label_side]
        return self.pool(torch.cat(sides, -1) if self.kind == "concat" else sides[0] + sides[1]), attention


class CoAttention(nn.Module):
    """Attend to the text, then to the labels guided by that summary, and concatenate the two."""

    def __init__(self, size: int, rank: int) -> None:
        super().__init__()
        self.text = AttentionPool(size, inner=rank)
        self.guide = nn.Linear(size, rank)
        self.labels = nn.Linear(size, rank, bias=False)
        self.score = nn.Linear(rank, 1, bias=False)
        self.pool = nn.Linear(2 * size, size, bias=False)

    def forward(self, states: Tensor, mask: Tensor, labels: Tensor) -> tuple[Tensor, None]:
        text = self.text(states, mask[:, None])  # (B, 1, H)
        weights = self.score((self.guide(text) + self.labels(labels)).tanh()).squeeze(-1).softmax(-1)  # (B, L)
        return self.pool(torch.cat([text.squeeze(1), weights @ labels], -1)), None
