import pytest

from zuiming.files.datasets import read_cases
from zuiming.progress import SILENT
from zuiming.training.recipe import load_recipe
from zuiming.training.run import train


@pytest.fixture
def train_toy(toy_data, tiny_network, tmp_path):
    """Train a recipe on the toy data, and return the model's folder."""

    def run(recipe, *overrides, name="model", scale="cpu", progress=SILENT):
        cases, dev = (read_cases(toy_data / f"{split}.jsonl") for split in ("train", "dev"))
        train(load_recipe(recipe, scale, [*tiny_network, *overrides]), cases, tmp_path / name, dev, progress)
        return tmp_path / name

    return run
