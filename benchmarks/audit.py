"""Time and memory of `zuiming data audit` on generated cases, and how many planted near copies it finds.

python benchmarks/audit.py [CASES ...]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

LENGTH = 440  # characters
BOILERPLATE = 120  # of which every case shares these, as real ones share their formulas
COPY_EVERY = 100
EDITS = 6  # characters changed in a copy, which leaves it about 87% alike


def generate(path: Path, cases: int) -> set[int]:
    """Returns the lines of the planted copies."""
    random = np.random.default_rng(0)
    codes = random.integers(0x4E00, 0x5E00, (cases, LENGTH), dtype=np.uint16)
    codes[:, :BOILERPLATE] = codes[0, :BOILERPLATE]
    planted = range(COPY_EVERY - 1, cases, COPY_EVERY)
    for row in planted:
        codes[row] = codes[COPY_EVERY * random.integers(row // COPY_EVERY + 1)]
        codes[row, random.integers(LENGTH, size=EDITS)] = ord("某")
    with path.open("w", encoding="utf-8") as file:
        for row in codes:
            case = {"fact": row.tobytes().decode("utf-16-le"), "charges": ["盗窃罪"], "articles": ["264"]}
            file.write(json.dumps(case, ensure_ascii=False) + "\n")
    return {row + 1 for row in planted}


def measure(cases: int, folder: Path) -> None:
    planted = generate(folder / "cases.jsonl", cases)
    command = [sys.executable, "-m", "zuiming", "data", "audit", "cases.jsonl", "--format", "json"]
    start, peak = time.perf_counter(), 0
    with (folder / "audit.json").open("wb") as output:
        process = psutil.Popen(command, cwd=folder, stdout=output, stdin=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
    seconds = time.perf_counter() - start
    findings = json.loads((folder / "audit.json").read_bytes())["findings"]["near_duplicate"]
    found = {int(finding["place"].rpartition(":")[2]) for finding in findings}
    print(
        f"{cases:,} cases: {seconds:.1f} s, {peak / 2**20:.0f} MB, "
        f"{len(found & planted):,} of {len(planted):,} planted copies found, {len(found - planted)} others"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in map(int, sys.argv[1:] or (15_500, 155_000)):
            measure(size, Path(scratch))
