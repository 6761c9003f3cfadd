"""Where a folded text names a charge."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from zuiming.law.names import spellings
from zuiming.text.normalise import fold

_BETWEEN_LIMBS = "、,()"


class Mention(NamedTuple):
    start: int
    end: int
    charge: str | None  # today's official name; None where the written name has several successors


def charges_named(text: str, start: int, end: int) -> Iterator[Mention]:
    """The longest name that ends at each 罪."""
    last = None
    while (position := text.find("罪", start if last is None else last + 1, end)) >= 0:
        last = position
        mention = _ending_at(text, start, position + 1)
        if mention and not _inside_longer_name(text, position):
            yield mention


def _inside_longer_name(text: str, position: int) -> bool:
    return text.startswith(("犯罪所得", "犯罪分子", "犯罪方法", "犯罪活动"), position - 1)


def _ending_at(text: str, floor: int, end: int) -> Mention | None:
    endings = _endings()
    found, written = None, ""
    for start in range(end - 1, max(floor, end - 60) - 1, -1):
        if text[start] in _BETWEEN_LIMBS:
            continue
        written = text[start] + written
        if written not in endings:
            break
        if charges := endings[written]:
            found = Mention(start, end, charges[0] if len(charges) == 1 else None)
    return found


@cache
def _endings() -> dict[str, tuple[str, ...]]:
    """Every ending of every name. One that is itself a name has the charges that it can mean."""
    written = re.sub(f"[{_BETWEEN_LIMBS}]", "", fold("|".join(spellings()))).split("|")
    names = dict(zip(written, spellings().values(), strict=True))
    return {name[start:]: () for name in names for start in range(len(name))} | names
