"""How faithful any model's evidence is, on a sample of the cases: `behaviour.py`'s measure, for slow models.

python benchmarks/evidence.py CASES MODEL [--cases 200]
"""

import argparse
import random
from pathlib import Path

from behaviour import faithfulness, labelled

import zuiming


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--cases", type=int, default=200)
    options = parser.parse_args()
    cases = labelled(options.data)
    cases = random.Random(0).sample(cases, min(options.cases, len(cases)))
    for name, value in faithfulness(zuiming.load(options.model), cases):
        print(f"{name}: {value}")


if __name__ == "__main__":
    main()
