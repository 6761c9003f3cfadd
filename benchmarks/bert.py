"""A BERT model's speed and score in plain transformers, in PyTorch on the CPU and on CUDA, and exported.

    python benchmarks/bert.py CASES MODEL [EXPORTED] [--cases 300] [--threads 1]

All but the first row go from raw text to finished records. The first is the model's encoder alone, in fp32 with
length-sorted batches: less work than any classifier on transformers could get away with.
"""

import argparse
import copy
import os
import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch
from transformers import PreTrainedTokenizerFast

from zuiming.evaluation.evaluate import score
from zuiming.files.datasets import read_cases
from zuiming.law.names import relabel
from zuiming.models import network, onnx
from zuiming.models.folder import read_manifest
from zuiming.models.neural import NeuralScorer
from zuiming.networks.encoders import BertEncoder
from zuiming.predicting.model import Model

BATCH = 8


def plain_transformers(folder: Path, scorer: network.NetworkScorer) -> Callable[[list[str]], object]:
    bert = next(part.bert for part in scorer.network.modules() if isinstance(part, BertEncoder))
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"), pad_token="[PAD]")
    most = scorer.reader.architecture.max_tokens

    @torch.inference_mode()
    def encode(texts: list[str]) -> None:
        rows = sorted(tokenizer(texts, truncation=True, max_length=most)["input_ids"], key=len)
        for start in range(0, len(rows), BATCH):
            bert(**tokenizer.pad({"input_ids": rows[start : start + BATCH]}, return_tensors="pt"))

    return encode


def timed(work: Callable[[list[str]], object], texts: list[str]) -> tuple[object, float]:
    work(texts[:BATCH])
    start = time.perf_counter()
    return work(texts), len(texts) / (time.perf_counter() - start)


def records_of(model: Model, texts: list[str]) -> list:
    return list(model.predict_many(texts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("exported", type=Path, nargs="?")
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    os.environ["OMP_NUM_THREADS"] = os.environ["RAYON_NUM_THREADS"] = str(options.threads)

    manifest = read_manifest(options.model)
    cases = relabel(read_cases(options.data), manifest.current_names)
    cases = random.Random(0).sample(cases, min(options.cases, len(cases)))
    texts = [case.text for case in cases]
    loaded = network.load(options.model, manifest)
    on_cpu = network.NetworkScorer(loaded.reader, copy.deepcopy(loaded.network).cpu())
    scorers: dict[str, NeuralScorer] = {"PyTorch, CPU": on_cpu}
    if torch.cuda.is_available():
        scorers[f"PyTorch, {torch.cuda.get_device_name()}"] = loaded
    if options.exported:
        scorers["Exported"] = onnx.load(options.exported, manifest)

    print(f"{options.model}: {len(texts)} cases, {options.threads} thread(s)\n")
    print("| Run by | Cases a second | Times plain | Score | Same first label | Largest change of its probability |")
    print("| --- | --- | --- | --- | --- | --- |")
    _, plain = timed(plain_transformers(options.model, on_cpu), texts)
    print(f"| Plain transformers, encoder only | {plain:.1f} | 1.0 | | | |")
    reference = None
    for name, scorer in scorers.items():
        records, speed = timed(partial(records_of, Model(manifest, scorer, {})), texts)
        points = score(cases, records, manifest.task, {}, 0).headline()["score"]
        labels, probabilities, _ = map(
            np.array, zip(*(record.ranked(manifest.task)[0] for record in records), strict=True)
        )
        reference = reference or (labels, probabilities)
        same = labels == reference[0]
        change = np.abs(probabilities - reference[1])[same].max()
        print(f"| {name} | {speed:.1f} | {speed / plain:.1f} | {points:.1f} | {same.mean():.1%} | {change:.4f} |")


if __name__ == "__main__":
    main()
