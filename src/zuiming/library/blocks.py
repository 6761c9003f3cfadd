"""The inverted index of one block of cases, and its stored form."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from zuiming.library.terms import TERMS, terms_of

BLOCK_CASES = 8192  # adding or removing a case rebuilds one block

_PLACE_BITS = 16
_TEXTS_AT_ONCE = 512


class Block(NamedTuple):
    """Term t stands in the cases postings[bounds[t]:bounds[t + 1]], which are places in `numbers`."""

    numbers: NDArray[np.int64]
    bounds: NDArray[np.int32]
    postings: NDArray[np.uint16]
    charges: list[str]  # the distinct sets of charges, each as the JSON that the library stores
    charges_of: NDArray[np.uint16]  # each case's place in `charges`

    @classmethod
    def build(cls, numbers: Sequence[int], facts: Sequence[str], charges: Sequence[str]) -> "Block":
        keys = np.concatenate([_keys(facts, start) for start in range(0, len(facts), _TEXTS_AT_ONCE)])
        keys.sort()
        bounds = np.append(np.searchsorted(keys, np.arange(TERMS, dtype=np.uint32) << _PLACE_BITS), len(keys))
        places = {written: place for place, written in enumerate(dict.fromkeys(charges))}
        return cls(
            np.array(numbers, np.int64),
            bounds.astype(np.int32),
            keys.astype(np.uint16),
            list(places),
            np.array([places[written] for written in charges], np.uint16),
        )

    def to_bytes(self) -> bytes:
        return msgspec.msgpack.encode([part if isinstance(part, list) else part.data for part in self])

    @classmethod
    def from_bytes(cls, content: bytes) -> "Block":
        numbers, bounds, postings, charges, charges_of = msgspec.msgpack.decode(
            content, type=tuple[memoryview, memoryview, memoryview, list[str], memoryview]
        )
        return cls(
            np.frombuffer(numbers, np.int64).copy(),
            np.frombuffer(bounds, np.int32).copy(),
            np.frombuffer(postings, np.uint16).copy(),
            charges,
            np.frombuffer(charges_of, np.uint16).copy(),
        )


def _keys(facts: Sequence[str], start: int) -> NDArray[np.uint32]:
    """Each distinct pair of a term and a case as one number, which sorts by term."""
    terms, owners = terms_of(facts[start : start + _TEXTS_AT_ONCE])
    keys: NDArray[np.uint32] = terms << np.uint32(_PLACE_BITS) | owners + np.uint32(start)
    keys.sort()
    distinct = np.ones(len(keys), bool)
    distinct[1:] = keys[1:] != keys[:-1]
    return keys[distinct]
