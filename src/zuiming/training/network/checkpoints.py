"""Everything that training needs to go on after an interruption, in one safetensors file."""

from collections import defaultdict
from pathlib import Path

import msgspec
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from zuiming.files.replacing import replacing

Weights = dict[str, Tensor]


class Epoch(msgspec.Struct):
    """A line of the training history."""

    dev_loss: float
    dev: dict[str, float]
    watched: dict[str, float]


class Position(msgspec.Struct):
    step: int = 0
    history: list[Epoch] = []


def save_checkpoint(
    path: Path, position: Position, now: Weights, best: Weights, optimiser: torch.optim.Optimizer
) -> None:
    groups = {"now": now, "best": best} | {
        str(index): state for index, state in optimiser.state_dict()["state"].items()
    }
    flat = {
        f"{group}/{name}": value.cpu().contiguous() for group, named in groups.items() for name, value in named.items()
    }
    with replacing(path) as draft:
        save_file(flat, draft, {"position": msgspec.json.encode(position).decode()})


def load_checkpoint(path: Path, optimiser: torch.optim.Optimizer) -> tuple[Position, Weights, Weights]:
    """Restore the optimiser, and return the position with the latest and the best weights."""
    with safe_open(path, "pt") as file:
        position = msgspec.json.decode(file.metadata()["position"], type=Position)
    groups: dict[str, Weights] = defaultdict(dict)
    for key, value in load_file(path).items():
        group, _, name = key.partition("/")
        groups[group][name] = value.clone()  # the file is mapped, and Windows cannot replace a mapped file
    state = {int(group): named for group, named in groups.items() if group.isdigit()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    return position, groups["now"], groups["best"]
