"""Install the wheel outside the checkout, and predict with no network. With --git, install the last commit instead."""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from check import ROOT, programs_of

FACTS = "被告人张某趁店内无人，窃取柜台上的手机一部，价值3000元。"
OFFLINE = """
import importlib.util, sys
def refuse_sockets(event, _):
    assert not event.startswith("socket."), event
sys.addaudithook(refuse_sockets)
assert importlib.util.find_spec("torch") is None, "a plain install pulled PyTorch"
import zuiming
print(zuiming.load().predict(sys.argv[1], explain=True).charges[0].name == "盗窃罪")
"""


def package(folder: Path) -> str:
    if "--git" in sys.argv:
        return f"git+{ROOT.as_uri()}"
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True, capture_output=True
    )
    return str(next(folder.glob("*.whl")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = programs_of(folder / "environment")
        venv.create(programs.parent, with_pip=True)
        subprocess.run([programs / "pip", "install", "--quiet", package(folder)], check=True)
        command = [programs / "zuiming", "predict", "--text", FACTS, "--format", "jsonl"]
        record = json.loads(subprocess.check_output(command, cwd=folder))
        offline = subprocess.check_output([programs / "python", "-c", OFFLINE, FACTS], cwd=folder)
        if record["charges"][0]["name"] != "盗窃罪" or offline.strip() != b"True":
            sys.exit(f"the installed package answered {record}")
    print("The installed package predicts offline, without PyTorch.")
