"""Rebuild the shipped model: python tools/train_shipped.py [DATA] [options of `zuiming train`]

DATA is the folder of corpora that docs/model-card.md describes. Run it from the project's root.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

WORK = Path("build/shipped")
HELD_OUT = 5  # every fifth case with several defendants is kept for measuring


def zuiming(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "zuiming", *map(str, arguments)], check=True)


if __name__ == "__main__":
    data, *options = sys.argv[1:] or ["../shared/data"]
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    zuiming("data", "build", f"{data}/judgments/judgments.jsonl", "-o", WORK / "judgments")
    lines = Path(data, "other/multi-defendant.jsonl").read_bytes().splitlines(keepends=True)
    (WORK / "defendants.jsonl").write_bytes(b"".join(line for row, line in enumerate(lines, 1) if row % HELD_OUT))
    more = [
        f"{data}/other/cases.jsonl",
        f"{WORK.as_posix()}/defendants.jsonl",
        f"{WORK.as_posix()}/judgments/train.jsonl",
    ]
    zuiming(
        *("train", f"{data}/cail/train.jsonl", "--dev", f"{data}/cail/dev.jsonl"),
        *("--recipe", "default", "-o", "src/zuiming/models/shipped"),
        *("--set", f"more_cases={json.dumps(more, ensure_ascii=False)}"),
        *("--set", f"statute={data}/law/criminal-law.md"),
        *("--set", f"not_criminal={data}/not-criminal/train.jsonl"),
        *options,
    )
