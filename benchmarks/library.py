"""The library against BM25, and its speed at 150,000 cases.

python benchmarks/library.py ../shared/data/cail [--split dev] [--cases 150000]
"""

import argparse
import math
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import bm25s
import msgspec
import numpy as np
import rjieba

import zuiming
from zuiming.cases import Case, Prediction, SimilarCase
from zuiming.files.datasets import read_cases
from zuiming.law.names import relabel
from zuiming.library.store import SIMILAR_CASES, Library
from zuiming.text.normalise import normalise

TIMED_QUERIES = 500
TOKENISERS = {
    "words": lambda text: [word for word in rjieba.cut(normalise(text)) if word.isalnum()],
    "character pairs": lambda text: list(map(str.__add__, plain := normalise(text), plain[1:])),
}


def bm25(stored: Sequence[Case], queries: Sequence[Case], tokenise) -> list[list[Case]]:  # noqa: ANN001
    index = bm25s.BM25()
    index.index([tokenise(case.text) for case in stored], show_progress=False)
    found, _ = index.retrieve([tokenise(case.text) for case in queries], k=SIMILAR_CASES, show_progress=False)
    return [[stored[place] for place in places] for places in found]


def report(name: str, queries: Sequence[Case], found: Sequence[Sequence[Case | SimilarCase]]) -> None:
    sharing, term_errors = [], []
    for query, cases in zip(queries, found, strict=True):
        sharing.append(sum(bool(set(query.charges) & set(case.charges or ())) for case in cases) / SIMILAR_CASES)
        months = [case.sentence.months for case in cases if case.sentence and case.sentence.kind == "months"]
        if months and query.sentence and query.sentence.kind == "months":
            term_errors.append(abs(math.log1p(np.median(months)) - math.log1p(query.sentence.months)))
    margin = 1.96 * np.std(sharing) / math.sqrt(len(sharing))
    print(
        f"{name:<24} share a charge {100 * np.mean(sharing):.1f} ± {100 * margin:.1f}%   "
        f"any of five {100 * np.mean(np.array(sharing) > 0):.1f}%   log error of their term {np.mean(term_errors):.2f}"
    )


def quality(folder: Path, stored: Sequence[Case], queries: Sequence[Case], predictions: Sequence[Prediction]) -> None:
    print(f"Top {SIMILAR_CASES} of {len(stored):,} cases for {len(queries):,} queries")
    for name, tokenise in TOKENISERS.items():
        report(f"BM25, {name}", queries, bm25(stored, queries, tokenise))
    with Library.open(folder, create=True) as library:
        library.add(stored)
        report("zuiming, text alone", queries, [library.similar(case.text, Prediction.error("")) for case in queries])
        report("zuiming", queries, list(map(library.similar, (case.text for case in queries), predictions)))


def spliced(stored: Sequence[Case], count: int) -> Iterator[Case]:
    """Distinct cases of real length and vocabulary: the first half of one with the second of another of its charge."""
    chance, by_charges = random.Random(0), defaultdict(list)
    for case in stored:
        by_charges[case.charges].append(case.text)
    for number, case in enumerate(chance.choices(stored, k=count)):
        other = chance.choice(by_charges[case.charges])
        text = f"{case.text[: len(case.text) // 2]}{other[len(other) // 2 :]}（{number}）"
        yield msgspec.structs.replace(case, text=text, id=str(number))


def speed(folder: Path, cases: Iterator[Case], queries: Sequence[Case], predictions: Sequence[Prediction]) -> None:
    start = time.perf_counter()
    with Library.open(folder, create=True) as library:
        added = library.add(cases).new
    size = sum(path.stat().st_size for path in folder.iterdir())
    print(f"Added {added:,} cases in {time.perf_counter() - start:.1f} s; {size / 1e6:.0f} MB")
    times = []
    start = time.perf_counter()
    with Library.open(folder) as library:
        for query, prediction in zip(queries[:TIMED_QUERIES], predictions, strict=False):
            library.similar(query.text, prediction)
            times.append(1000 * (time.perf_counter() - start))
            start = time.perf_counter()
        library.add(queries[:1])
        one_more = time.perf_counter() - start
    median, tail, longest = np.percentile(times[1:], [50, 99, 100])
    print(f"Opening and the first query: {times[0]:.0f} ms; adding one more case: {1000 * one_more:.0f} ms")
    print(f"A query: median {median:.1f} ms, 99th percentile {tail:.1f} ms, longest {longest:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with train.jsonl and the split")
    parser.add_argument("--split", default="test")
    parser.add_argument("--cases", type=int, default=150_000, help="0 leaves out the timing")
    options = parser.parse_args()
    stored, queries = (
        [case for case in relabel(read_cases(options.data / f"{split}.jsonl"), current=True) if case.charges]
        for split in ("train", options.split)
    )
    predictions = list(zuiming.load().predict_many(case.text for case in queries))
    with TemporaryDirectory() as scratch:
        quality(Path(scratch) / "real", stored, queries, predictions)
        if options.cases:
            speed(Path(scratch) / "large", spliced(stored, options.cases), queries, predictions)


if __name__ == "__main__":
    main()
