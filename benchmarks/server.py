"""Single-case requests from many clients to a real `zuiming serve`, and short requests beside a large one.

python benchmarks/server.py ../shared/data/cail/test.jsonl [--clients 32] [--seconds 60]
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

import httpx
import numpy as np
import psutil

from zuiming.files.datasets import read_cases

HOST = "127.0.0.1"
LARGE_TEXTS = 10_000


class Load:
    """Bare sockets, since the clients share the machine with the server."""

    def __init__(self, port: int, texts: Sequence[str]) -> None:
        self.port, self.failures, self.times = port, 0, []
        bodies = (json.dumps({"texts": [text]}, ensure_ascii=False).encode() for text in texts)
        head = b"POST /v1/predict HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
        self._requests: Iterator[bytes] = cycle([head % len(body) + body for body in bodies])

    async def client(self, until: asyncio.Future) -> None:
        reader, writer = await asyncio.open_connection(HOST, self.port)
        while not until.done():
            start = time.perf_counter()
            writer.write(next(self._requests))
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            self.times.append(time.perf_counter() - start)
            self.failures += not (head.startswith(b"HTTP/1.1 200") and b'"selected":true' in body)
        writer.close()

    def latency(self) -> str:
        median, tail, longest = 1000 * np.percentile(self.times, [50, 99, 100])
        return (
            f"{self.failures} failed; median {median:.1f} ms, 99th percentile {tail:.1f} ms, longest {longest:.0f} ms"
        )


async def steady(server: psutil.Process, load: Load, clients: int, seconds: float) -> None:
    async def watch() -> list[str]:
        sizes = []
        for _ in range(6):
            await asyncio.sleep(seconds / 6)
            sizes.append(f"{server.memory_info().rss / 1e6:.0f}")
        return sizes

    watching, cpu, start = asyncio.create_task(watch()), sum(server.cpu_times()[:2]), time.perf_counter()
    await asyncio.gather(*(load.client(watching) for _ in range(clients)))
    rate, cost = len(load.times) / (time.perf_counter() - start), (sum(server.cpu_times()[:2]) - cpu) / len(load.times)
    print(f"{clients} clients for {seconds:g} s: {rate:,.0f} requests a second; {load.latency()}")
    print(f"Server: {1000 * cost:.2f} ms of CPU a request; MB at each sixth: {', '.join(watching.result())}")


async def beside_large(load: Load, texts: Sequence[str]) -> None:
    body = json.dumps({"texts": list(islice(cycle(texts), LARGE_TEXTS))}, ensure_ascii=False).encode()
    async with httpx.AsyncClient(timeout=None, trust_env=False) as client:
        start = time.perf_counter()
        large = asyncio.create_task(client.post(f"http://{HOST}:{load.port}/v1/predict", content=body))
        await load.client(large)
        seconds = time.perf_counter() - start
    count = len(large.result().json()["predictions"])
    print(f"Beside {count:,} texts in one request ({seconds:.1f} s): {len(load.times):,} requests, {load.latency()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a file of cases")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    texts = [case.text for case in read_cases(options.data)]
    command = [sys.executable, "-m", "zuiming", "serve", "--host", HOST, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            port = int(re.search(r":(\d+) ", server.stderr.readline())[1])
            asyncio.run(steady(psutil.Process(server.pid), Load(port, texts), options.clients, options.seconds))
            asyncio.run(beside_large(Load(port, texts), texts))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
