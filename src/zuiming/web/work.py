"""Keeps long work from holding up short work."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from http import HTTPStatus
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import HTTPException, Request, Response
from starlette.types import Receive, Scope, Send

Result = TypeVar("Result")

# A job is done in steps. Each gives the next bytes of the response, or none yet.
Steps = Generator[bytes, None, None]


class Lanes:
    """Short requests have their own threads. Jobs share two others, taking a step each in turn."""

    def __init__(self, most_jobs: int) -> None:
        self._short, self._long = CapacityLimiter(4), CapacityLimiter(2)
        self._free_jobs = most_jobs

    async def short(self, work: Callable[[], Result]) -> Result:
        return await to_thread.run_sync(work, limiter=self._short)

    async def step(self, steps: Steps) -> bytes | None:
        return await to_thread.run_sync(lambda: next(steps, None), limiter=self._long)

    @contextmanager
    def job(self) -> Iterator[None]:
        if not self._free_jobs:
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "too many files and batches are in flight; try again")
        self._free_jobs -= 1
        try:
            yield
        finally:
            self._free_jobs += 1


class JobResponse(Response):
    """Streams a job, and stops it when the client leaves. Until its first bytes, a job can still be refused."""

    def __init__(self, lanes: Lanes, steps: Steps, media_type: str, headers: Mapping[str, str] | None = None) -> None:
        self._lanes, self._steps = lanes, steps
        self.media_type, self.background = media_type, None
        self.init_headers(headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, started = Request(scope, receive), False
        with self._lanes.job(), closing(self._steps):
            while not await request.is_disconnected():
                content = await self._lanes.step(self._steps)
                if content == b"":
                    continue
                if not started:
                    await send({"type": "http.response.start", "status": HTTPStatus.OK, "headers": self.raw_headers})
                    started = True
                await send({"type": "http.response.body", "body": content or b"", "more_body": content is not None})
                if content is None:
                    return
