"""What a trainer is given. Each trainer module has `fit(job) -> Manifest`."""

from dataclasses import dataclass
from pathlib import Path

from zuiming.cases import Case
from zuiming.progress import Progress
from zuiming.training.recipe import Recipe


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    train: list[Case]  # every case has labels for the recipe's task
    dev: list[Case]
    data_hash: str
    folder: Path  # exists and is empty; the weights go here
    checkpoints: Path  # may not exist yet; outlives a failure, and is deleted once the model is in place
    progress: Progress
