"""The losses, as a mean over cases. Targets are (cases, labels), 1 where a case has the label."""

from torch import Tensor
from torch.nn import functional

from zuiming.training.network.settings import Settings


def is_binary(settings: Settings) -> bool:
    return settings.loss == "binary" or (settings.multi_label and settings.loss != "margin")


def likelihood_loss(logits: Tensor, targets: Tensor, binary: bool) -> Tensor:
    if binary:
        return functional.binary_cross_entropy_with_logits(logits, targets, reduction="sum") / len(logits)
    return functional.cross_entropy(logits, targets)


def loss_of(logits: Tensor, targets: Tensor, settings: Settings) -> Tensor:
    if settings.loss == "margin":
        lengths = logits.sigmoid()
        missing, spurious = (0.9 - lengths).relu().square(), (lengths - 0.1).relu().square()
        return (targets * missing + 0.25 * (1 - targets) * spurious).sum(1).mean()
    if settings.loss == "focal" and not settings.multi_label:
        surprise = functional.cross_entropy(logits, targets, reduction="none")
        focal: Tensor = 0.25 * (1 - (-surprise).exp()).square() * surprise
        return focal.mean()
    return likelihood_loss(logits, targets, is_binary(settings))
