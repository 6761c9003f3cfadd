"""Dynamic routing between capsules (Sabour et al. 2017)."""

import torch
from torch import Tensor, nn


def squash(capsules: Tensor, softness: float = 1.0) -> Tensor:
    squared = capsules.square().sum(-1, keepdim=True)
    squashed: Tensor = capsules * (squared + 1e-9).sqrt() / (softness + squared)
    return squashed


class Routing(nn.Module):
    """(..., I, size) -> (..., capsules, capsule size). Child i votes W_j u_i for parent j.

    All children share W_j, so it is applied after their sum and the I × J × size tensor of votes is never built.
    """

    def __init__(self, size: int, capsules: int, capsule_size: int, rounds: int, softness: float = 1.0) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(capsules, capsule_size, size) / size**0.5)
        self.rounds, self.softness = rounds, softness

    def forward(self, children: Tensor, mask: Tensor) -> Tensor:
        children = children * mask[..., None]
        agreement = torch.zeros_like(children[..., :1]) * self.weights[:, 0, 0].detach()  # (..., I, J)
        for remaining in reversed(range(self.rounds)):
            gathered = agreement.softmax(-1).transpose(-1, -2) @ children  # (..., J, size)
            parents = squash(torch.einsum("...js,jcs->...jc", gathered, self.weights), self.softness)
            if remaining:
                expected = torch.einsum("...jc,jcs->...js", parents, self.weights)
                agreement = agreement + children @ expected.transpose(-1, -2)
        return parents
