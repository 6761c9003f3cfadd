"""A hash table of phrases that holds none of their characters, walked one character at a time like a trie."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from zuiming.text.compiled import inner

Table = NDArray[np.int64]  # each slot is 0, or a phrase's hash above its value
Hashes = NDArray[np.int64]

ABSENT = -2
PREFIX = -1  # no phrase itself, but the start of a longer one
SEED = 0x2545F491
_MULTIPLIER = 0x5BD1E995
_HASH_MASK = 0x7FFFFFFF
_VALUE_BITS = 24


def extended(hashed: Hashes, code: NDArray[np.uint16]) -> Hashes:
    """The hashes of phrases that have grown by one character."""
    product = (hashed ^ code) * _MULTIPLIER
    return (product ^ (product >> 29)) & _HASH_MASK


extend = inner(extended)


@inner
def look_up(table: Table, hashed: int) -> int:
    slot = hashed & (len(table) - 1)
    while table[slot] != 0:
        if table[slot] >> _VALUE_BITS == hashed:
            return int(table[slot] & ((1 << _VALUE_BITS) - 1)) + ABSENT
        slot = (slot + 1) & (len(table) - 1)
    return ABSENT


def prefix_hashes(phrase: Sequence[int]) -> list[int]:
    """The hash of each prefix of a phrase; the last is the phrase's own."""
    hashes = [SEED]
    for code in phrase:
        hashes.append(extended(hashes[-1], code))  # type: ignore[arg-type]
    return hashes[1:]


def build_table(entries: NDArray[np.int64]) -> Table:
    """Spread `pack_entries` over a table that is at most half full."""
    table = np.zeros(1 << (2 * len(entries)).bit_length(), dtype=np.int64)
    slots = entries >> _VALUE_BITS
    while len(entries):
        slots &= len(table) - 1
        free = table[slots] == 0
        table[slots[free]] = entries[free]
        displaced = table[slots] != entries
        entries, slots = entries[displaced], slots[displaced] + 1
    return table


def pack_entries(hashes: Hashes, values: NDArray[np.int64], prefixes: Hashes) -> NDArray[np.int64]:
    """The compact form that a model stores. Where two phrases share a hash, the first one has it."""
    keys, first = np.unique(np.concatenate([hashes, prefixes]), return_index=True)
    all_values = np.concatenate([values, np.full(len(prefixes), PREFIX)])
    entries: NDArray[np.int64] = keys << _VALUE_BITS | (all_values[first] - ABSENT)
    return entries
