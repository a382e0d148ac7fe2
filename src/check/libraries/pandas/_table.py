"""Choosing rows, which a data frame and a column do alike."""

from collections.abc import Callable
from typing import Any

import numpy as np
from _checker import some_int, some_value, surely
from _data import is_known
from _tracing import is_array

from pandas._axes import Rows, is_position
from pandas._labelled import Labelled, changing, unknown_use

# What `rows_at` gives for a key that picks one row, and so drops the axis.
ONE = "one"


def is_all(key: Any) -> bool:
    return surely(isinstance(key, slice) and (key.start, key.stop, key.step) == (None, None, None))


def is_mask(key: Any) -> bool:
    if surely(isinstance(key, Table)):
        return surely(key.ndim == 1 and key._dtype() == "bool")
    return surely(is_array(key) and key.ndim == 1 and key.dtype.name == "bool")


def along_rows(axis: Any) -> bool:
    return surely(axis in (0, None, "index", "rows"))


class Indexer:
    """`loc` or `iloc`."""

    def __init__(self, get: Callable[[Any], Any], set_: Callable[[Any], Any]) -> None:
        self._get, self._set = get, set_

    def __getitem__(self, key: Any) -> Any:
        return self._get(key) if is_known(key) else key[()]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._set(key)

    def __call__(self, axis: Any = None) -> Any:
        return some_value()


class Table(Labelled):
    def _rows_at(self, key: Any) -> Any:
        """By position: rows, `ONE`, or None if it is not known which."""
        if is_all(key):
            return self._rows
        if is_mask(key):
            return self._rows.part()
        if surely(isinstance(key, int)) or surely(is_array(key) and key.ndim == 0):
            return ONE
        if surely(isinstance(key, slice)):
            return self._rows.part(len(np.empty([len(self)])[key]))
        is_list = surely(isinstance(key, (list, range))) and is_position(key[some_int()])
        return Rows(len(key)) if is_list or surely(is_array(key) and key.dtype.is_integer) else None

    def _rows_labelled(self, key: Any) -> Any:
        if surely(isinstance(key, slice)) and not is_all(key):
            return self._rows.part()
        is_simple = is_all(key) or is_mask(key) or surely(self._rows.labels is not None)
        return self._rows_at(key) if is_simple else None

    def _pick(self, rows: Any) -> Any: ...

    def _some_rows(self, *args: Any, **options: Any) -> Any:
        return self._with(self._rows.part())

    def _reordered(self, count: Any, ignore_index: bool = False, is_whole: bool = False) -> Any:
        rows = self._rows.part(count, is_whole)
        return self._with(Rows(rows.count, "numbered", rows.is_whole) if ignore_index else rows)

    def head(self, n: int = 5) -> Any:
        return self._pick(self._rows_at(slice(n)))

    def sample(
        self,
        n: Any = None,
        frac: Any = None,
        replace: bool = False,
        *,
        random_state: Any = None,
        ignore_index: bool = False,
    ) -> Any:
        count = (
            (1 if n is None else n)
            if frac is None
            else len(self)
            if frac == 1
            else round(frac * len(self))
        )
        return (
            self._with(Rows(count)) if replace else self._reordered(count, ignore_index, frac == 1)
        )

    @changing
    def sort_values(
        self, by: Any = None, *, ascending: Any = True, ignore_index: bool = False
    ) -> Any:
        return self._reordered(len(self), ignore_index, True)

    @changing
    def dropna(self, axis: Any = 0, **options: Any) -> Any:
        if all([surely(kind.is_full) for kind in self._columns.kinds]) and "thresh" not in options:
            return self._with()
        return (
            self._some_rows() if along_rows(axis) else self._with(columns=self._columns.unlisted())
        )

    @changing
    def reset_index(self, level: Any = None, drop: bool = False) -> Any:
        return (
            self._reordered(len(self), True, True)
            if surely(drop and level is None)
            else unknown_use("reset_index")
        )

    tail = head
    sort_index = sort_values
    drop = drop_duplicates = query = changing(_some_rows)
