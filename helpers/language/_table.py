"""A sparse table of numbers, with a row for each 64-bit key and a column for each language."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

Column = tuple[NDArray[np.uint64], NDArray[np.float32]]


class Table:
    def __init__(self, columns: Sequence[Column]) -> None:
        keys, values = (np.concatenate(part) for part in zip(*columns, strict=True))
        self._keys = pd.Index(pd.unique(keys))
        rows = self._keys.get_indexer(keys).astype(np.int32)
        ends = np.cumsum([0, *(len(column[0]) for column in columns)], dtype=np.int32)
        shape = (len(self._keys) + 1, len(columns))  # An unknown key's row, -1, is empty.
        self._values = sparse.csc_array((values, rows, ends), shape=shape).tocsr()

    def totals(
        self, keys: NDArray[np.uint64], owners: NDArray[np.intp], count: int
    ) -> NDArray[np.float64]:
        """For each of `count` owners, the sum of the rows of its keys. Unknown keys add nothing."""
        which, distinct = pd.factorize(keys, size_hint=len(keys) // 8)
        rows = self._keys.get_indexer(distinct)
        # Unknown keys share the one empty row, since in random letters nearly all are unknown.
        needed = np.append(-1, rows[rows >= 0])
        place = np.cumsum(rows >= 0) * (rows >= 0)
        return tally(owners, place[which], (count, len(needed))) @ self._values[needed].toarray()

    def rows(self, keys: NDArray[np.uint64]) -> sparse.csr_array:
        return self._values[self._keys.get_indexer(keys)]


def tally(
    rows: NDArray[np.intp], columns: NDArray[np.intp], shape: tuple[int, int]
) -> sparse.csr_array:
    """A matrix that counts each (row, column) pair. `rows` must be in ascending order."""
    ends = np.append(0, np.cumsum(np.bincount(rows, minlength=shape[0])))
    return sparse.csr_array((np.ones(len(columns)), columns, ends), shape=shape)
