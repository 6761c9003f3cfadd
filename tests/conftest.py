import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import zuiming

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the project. Tests that need it are skipped without it."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the real data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def model():
    return zuiming.load()


@pytest.fixture(scope="session")
def cli():
    """Run the real command in a process of its own."""

    def run(*arguments, stdin=b"", **options):
        command = [sys.executable, "-m", "zuiming", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, check=False, **options)
        return subprocess.CompletedProcess(command, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture(scope="session")
def toy_data(tmp_path_factory):
    """A data set of four charges that a few words give away, with its table of attributes."""
    deeds = {
        ("盗窃罪", 264): "趁无人之机，窃取他人手机",
        ("故意伤害罪", 234): "挥拳殴打邻居，致其轻伤",
        ("危险驾驶罪", 133): "醉酒驾驶汽车，血液含有酒精",
        ("诈骗罪", 266): "虚构投资项目，骗得钱款",
    }
    places = ["在车站", "在市场门口", "于某日夜间在小区", "在村里", "在公园附近的路上"]
    endings = ["后被抓获。", "次日投案。", "案发后如实供述，并已赔偿。"]
    folder, draw = tmp_path_factory.mktemp("toy"), random.Random(0)
    for split, size in (("train", 41), ("dev", 13), ("test", 13)):
        lines = []
        for place in range(size):
            chosen = list(deeds)[:2] if place == size - 1 else [list(deeds)[place % len(deeds)]]
            fact = f"被告人{draw.choice(places)}{'，又'.join(map(deeds.get, chosen))}。{draw.choice(endings)}"
            charges, articles = zip(*chosen, strict=True)
            lines.append(json.dumps({"fact": fact, "charges": charges, "articles": articles, "labels": charges}))
        (folder / f"{split}.jsonl").write_text("\n".join(lines), encoding="utf-8")
    rows = [f"{place}\t0\t{name[:-1]}\t0" + f"\t{place % 3}" * 10 for place, (name, _) in enumerate(deeds)]
    (folder / "attributes.tsv").write_text("\n".join(rows), encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def tiny_network(toy_data, tmp_path_factory):
    """Settings that make any network recipe train in a moment, on a BERT of two small, random layers."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    lines = (toy_data / "train.jsonl").read_text(encoding="utf-8").splitlines()
    characters = sorted({character for line in lines for character in json.loads(line)["fact"]})
    vocabulary = {token: index for index, token in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", ",", *characters])}
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    folder = tmp_path_factory.mktemp("bert")
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(vocabulary) + 1, **sizes)).save_pretrained(folder)
    BertTokenizer(vocabulary).save_pretrained(folder)
    small = "max_tokens=40 max_words=32 vector_size=16 hidden=16 dense=32 rank=16 vector_epochs=1 epochs=1 batch_size=7"
    return [f"bert={folder}", *small.split()]
