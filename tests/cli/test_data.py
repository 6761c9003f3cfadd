import json
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_build_says_what_it_wrote_and_skipped(cli, tmp_path):
    inputs = EXAMPLES / "judgment.txt", EXAMPLES / "cases.csv"
    done = cli("data", "build", *inputs, "-o", tmp_path / "built", "--dev", 0, "--test", 0)
    assert done.returncode == 0
    assert [line.split(None, 1) for line in done.stdout.splitlines()[1:]] == [
        ["1", "train.jsonl"],
        ["3", "skipped: not a judgment"],
    ]
    assert json.loads((tmp_path / "built" / "build.json").read_bytes())["read"] == 4
