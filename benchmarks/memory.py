"""The peak memory of another process."""

import time
from collections.abc import Callable
from contextlib import suppress

import psutil


def peak_megabytes(pid: int, is_done: Callable[[], bool]) -> float:
    process, peak = psutil.Process(pid), 0
    while not is_done():
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    return peak / 1e6
