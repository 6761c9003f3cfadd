"""How long one answer takes: from a cold command, and in Python with and without evidence.

python benchmarks/latency.py [--data ../shared/data]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from memory import peak_megabytes

import zuiming

RUNS = 9
FACTS = "被告人张某趁被害人家中无人，撬锁入户，窃得现金5000元及手机一部。"


def cold(*arguments: str | Path) -> tuple[float, float]:
    """With nothing compiled, as after installing."""
    with tempfile.TemporaryDirectory() as empty:
        command, began = [sys.executable, "-m", "zuiming", "predict", *arguments], time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"NUMBA_CACHE_DIR": empty})
        peak = peak_megabytes(process.pid, lambda: process.poll() is not None)
        assert process.returncode == 0
        return time.perf_counter() - began, peak


def milliseconds(model: object, text: str, explain: bool) -> float:
    began = time.perf_counter()
    model.predict(text, explain=explain)
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    commands = {
        "--text": ("--text", FACTS),
        "--text --explain": ("--text", FACTS, "--explain"),
        "a .docx judgment": (min((data / "files").glob("*.docx")),),
    }
    for name, arguments in commands.items():
        seconds, peaks = zip(*(cold(*arguments) for _ in range(RUNS)), strict=True)
        print(f"| Cold command, {name} | {median(seconds):.2f} s | {max(peaks):.0f} MB |")
    model = zuiming.load()
    for name, path, field in (("facts", "cail/test.jsonl", "fact"), ("judgment", "judgments/judgments.jsonl", "text")):
        texts = [json.loads(line)[field] for line in (data / path).read_bytes().splitlines()]
        for explain in (False, True):
            model.predict(texts[0], explain=explain)
            times = [milliseconds(model, text, explain) for text in texts]
            slowest = quantiles(times, n=100)[-1]
            print(f"| Python, {name}{', with evidence' * explain} | {median(times):.2f} ms | 99%: {slowest:.2f} ms |")


if __name__ == "__main__":
    main()
