"""Linear weights in int8: whole rows for common features, and only the largest weights of the others."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zuiming.models.protocol import Floats
from zuiming.text.compiled import compiled
from zuiming.text.features import Rows

Bytes = NDArray[np.int8]


class Table(NamedTuple):
    """Features are numbered from the commonest down, so `head` holds the first ones and the tail the rest."""

    head: Bytes  # (features, columns)
    tail: Bytes  # (features, kept)
    tail_columns: NDArray[np.uint16]
    scales: Floats  # (columns,)

    @classmethod
    def of(cls, weights: Floats, whole_rows: int, kept: int) -> "Table":
        scales = np.maximum(np.maximum(weights.max(axis=0), -weights.min(axis=0)), 1e-6) / 127
        rest, kept = weights[whole_rows:], min(kept, weights.shape[1])
        columns = np.empty((len(rest), kept), np.uint16)
        for start in range(0, len(rest), block := 4096):
            largest = np.argpartition(np.abs(rest[start : start + block]), -kept, axis=1)
            columns[start : start + block] = largest[:, -kept:]
        tail = np.take_along_axis(rest, columns, axis=1) / scales[columns]
        return cls(
            np.rint(weights[:whole_rows] / scales).astype(np.int8), np.rint(tail).astype(np.int8), columns, scales
        )

    def apply(self, rows: Rows) -> Floats:
        sums = np.zeros((len(rows.bounds) - 1, len(self.scales)), np.float32)
        _add_rows(*rows, self.head, self.tail, self.tail_columns, np.empty(len(self.head) + 4, np.int64), sums)
        sums *= self.scales
        return sums

    def weights(self, features: NDArray[np.int32]) -> Floats:
        return self.apply(Rows(np.ones(len(features), np.float32), features, np.arange(len(features) + 1)))


@compiled
def _add_rows(
    values: Floats,
    features: NDArray[np.int32],
    bounds: NDArray[np.int64],
    head: Bytes,
    tail: Bytes,
    tail_columns: NDArray[np.uint16],
    common: NDArray[np.int64],
    sums: Floats,
) -> None:
    for text in range(len(sums)):
        total, size = sums[text], 0
        for cell in range(bounds[text], bounds[text + 1]):
            row = features[cell] - len(head)
            if row < 0:
                common[size] = cell
                size += 1
            else:
                for place in range(tail.shape[1]):
                    total[tail_columns[row, place]] += values[cell] * tail[row, place]
        # Four rows at a time, so that the sums are loaded and stored a quarter as often.
        for first in range(0, size, 4):
            last = size - 1
            i, j, k, m = (
                common[first],
                common[min(first + 1, last)],
                common[min(first + 2, last)],
                common[min(first + 3, last)],
            )
            a, b, c, d = values[i], values[j] * (i != j), values[k] * (j != k), values[m] * (k != m)
            p, q, r, s = head[features[i]], head[features[j]], head[features[k]], head[features[m]]
            for column in range(len(total)):
                total[column] += a * p[column] + b * q[column] + c * r[column] + d * s[column]
