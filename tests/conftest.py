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
