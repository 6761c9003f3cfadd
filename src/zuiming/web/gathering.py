"""Short requests that arrive together are predicted together, which costs a fraction of predicting each."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from zuiming.cases import Prediction


@dataclass
class _Group:
    texts: list[str] = field(default_factory=list)
    records: list[Prediction] | None = None


class Gatherer:
    """It waits one turn of the event loop, never for a timer, and works on the loop's own thread."""

    def __init__(self, predict: Callable[[list[str], int], Iterable[Prediction]]) -> None:
        self._predict = predict
        self._open: dict[int, _Group] = {}

    async def predict(self, texts: list[str], top: int) -> list[Prediction]:
        group = self._open.setdefault(top, _Group())
        start = len(group.texts)
        group.texts += texts
        await asyncio.sleep(0)
        if self._open.get(top) is group:  # the first to wake does the work of all
            del self._open[top]
            with suppress(Exception):  # each then tries alone, so that a failure reaches only the request at fault
                group.records = list(self._predict(group.texts, top))
        if group.records is None:
            return list(self._predict(texts, top))
        return group.records[start : start + len(texts)]
