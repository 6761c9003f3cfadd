"""Reductions over positions. States are (..., T, H) and masks (..., T), true where there is text."""

import torch
from torch import Tensor, nn

NEVER = -1e9  # finite, so that a row without any position gives numbers and not NaN


def masked_softmax(scores: Tensor, mask: Tensor, dim: int = -1) -> Tensor:
    return scores.float().masked_fill(~mask, NEVER).softmax(dim)


def max_pool(states: Tensor, mask: Tensor) -> Tensor:
    return states.masked_fill(~mask[..., None], NEVER).max(-2).values


def mean_pool(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(-2) / mask.sum(-1, keepdim=True)


def weighted_sum(weights: Tensor, states: Tensor) -> Tensor:
    return (weights.unsqueeze(-2) @ states).squeeze(-2)


class AttentionPool(nn.Module):
    """One summary for each learnt query u: the sum of h_t weighted by softmax_t(u · tanh(W h_t + b))."""

    def __init__(self, size: int, queries: int = 1, inner: int | None = None) -> None:
        super().__init__()
        inner = inner or size
        self.score = nn.Sequential(nn.Linear(size, inner), nn.Tanh(), nn.Linear(inner, queries, bias=False))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """The mask is (B, 1, T), or (B, S, T) to let one query sum up S stretches. Gives (B, queries or S, H)."""
        scores = self.score(states).transpose(1, 2)
        return torch.where(mask, scores, NEVER).softmax(-1) @ states
