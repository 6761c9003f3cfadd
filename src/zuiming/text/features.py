"""Symbols -> sublinear TF-IDF over a hashed vocabulary of n-grams."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zuiming.text.compiled import compiled
from zuiming.text.phrases import ABSENT, SEED, Table, build_table, extend, look_up
from zuiming.text.symbols import Codes, Symbols

LONGEST = 2  # symbols in an n-gram
_SUBLINEAR = (1 + np.log(np.arange(256).clip(1))).astype(np.float32)


class Rows(NamedTuple):
    """A sparse matrix in compressed rows, laid out as SciPy's."""

    values: NDArray[np.float32]
    columns: NDArray[np.int32]
    bounds: NDArray[np.int64]


class Vocabulary:
    def __init__(self, entries: NDArray[np.int64], idf: NDArray[np.float32]) -> None:
        self.entries, self.idf = entries, idf
        self._table = build_table(entries)

    def vectorise(self, symbols: Symbols) -> tuple[Rows, NDArray[np.float32]]:
        """Rows of unit length, and the length that each had."""
        room = min(LONGEST * len(symbols.codes), len(self.idf) * (len(symbols.bounds) - 1)) + 1
        rows = Rows(np.empty(room, np.float32), np.empty(room, np.int32), np.zeros_like(symbols.bounds))
        lengths = np.empty(len(symbols.bounds) - 1, np.float32)
        counts = np.zeros(len(self.idf), np.uint8)
        _vectorise(symbols.codes, symbols.bounds, self._table, self.idf, _SUBLINEAR, counts, *rows, lengths)
        return Rows(rows.values[: rows.bounds[-1]], rows.columns[: rows.bounds[-1]], rows.bounds), lengths

    def occurrences(self, codes: Codes) -> NDArray[np.int32]:
        """For one text, the feature that starts at each symbol with each length, or -1: (symbols, LONGEST)."""
        found = np.full((len(codes), LONGEST), -1, np.int32)
        _occurrences(codes, self._table, found)
        return found


@compiled
def _vectorise(
    codes: Codes,
    code_bounds: NDArray[np.int64],
    table: Table,
    idf: NDArray[np.float32],
    sublinear: NDArray[np.float32],
    counts: NDArray[np.uint8],
    values: NDArray[np.float32],
    columns: NDArray[np.int32],
    bounds: NDArray[np.int64],
    lengths: NDArray[np.float32],
) -> None:
    size = 0
    for text in range(len(lengths)):
        end = code_bounds[text + 1]
        for start in range(code_bounds[text], end):
            hashed = SEED
            for at in range(start, min(start + LONGEST, end)):
                hashed = extend(hashed, codes[at])
                feature = look_up(table, hashed)
                if feature == ABSENT:
                    break
                if feature >= 0:
                    columns[size] = feature
                    size += counts[feature] == 0
                    counts[feature] += counts[feature] < len(sublinear) - 1
        squares = 0.0
        for cell in range(bounds[text], size):
            values[cell] = sublinear[counts[columns[cell]]] * idf[columns[cell]]
            squares += values[cell] * values[cell]
            counts[columns[cell]] = 0
        lengths[text], bounds[text + 1] = math.sqrt(squares), size
        for cell in range(bounds[text], size):
            values[cell] /= lengths[text]


@compiled
def _occurrences(codes: Codes, table: Table, found: NDArray[np.int32]) -> None:
    for start in range(len(codes)):
        hashed = SEED
        for at in range(start, min(start + found.shape[1], len(codes))):
            hashed = extend(hashed, codes[at])
            feature = look_up(table, hashed)
            if feature == ABSENT:
                break
            found[start, at - start] = feature
