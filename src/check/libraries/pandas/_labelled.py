"""What a data frame, one of its columns and one of its rows share."""

import math
from collections.abc import Callable
from typing import Any

import _data
import numpy as np
from _checker import is_plain, lost, some_value, store_attribute, surely
from _tracing import is_array

from pandas._axes import INFERRED, Columns, Kind, Rows, common_dtype

_NO_DTYPE = "This data holds text or mixed dtypes, or its dtype is not known."


def make(type_: Any, rows: Any, columns: Any, gap: int) -> Any:
    return object.__new__(type_)._set(rows, columns, gap)


def unknown_use(name: str) -> Any:
    return lost(some_value(), f"The checker does not model this use of pandas's `{name}`.")


def is_number(value: Any) -> bool:
    return surely(isinstance(value, (int, float))) or surely(is_array(value) and value.ndim == 0)


def changing(make_result: Callable[..., Any]) -> Callable[..., Any]:
    """A method that takes `inplace`."""

    def method(self: Any, *args: Any, inplace: bool = False, **options: Any) -> Any:
        result = make_result(self, *args, **options)
        return self._become(result) if inplace else result

    return method


def _arithmetic(divides: bool) -> Callable[..., Any]:
    def method(self: Any, other: Any) -> Any:
        rows = self._rows_with(other)
        if rows is None:
            return unknown_use("/" if divides else "*")
        theirs = other._dtype() if isinstance(other, Labelled) else None
        operand = np.ones(1, theirs) if surely(theirs in _data.NUMBERS) else other

        def result_for(kind: Kind) -> Kind:
            is_sure = surely(isinstance(operand, (int, float))) or surely(
                is_array(operand) and operand.dtype.name in _data.NUMBERS
            )
            if is_sure and kind.is_numeric() and kind.dtype != "bool" and rows is self._rows:
                ours = np.ones(1, kind.dtype)
                return Kind((ours / operand if divides else ours * operand).dtype.name)
            is_real = divides or surely(isinstance(other, float) or theirs == "float64")
            return Kind("float64" if is_real and surely(kind.dtype == INFERRED) else None)

        return self._with(rows, self._columns.each(result_for))

    return method


class Labelled(_data.ArrayLike):
    _rows: Rows
    _columns: Columns
    _gap: int
    shape: Any

    def _set(self, rows: Any, columns: Any, gap: int) -> Any:
        for name, value in (("_rows", rows), ("_columns", columns), ("_gap", gap)):
            store_attribute(self, name, value)
        return self

    def _with(self, rows: Any = None, columns: Any = None) -> Any:
        return make(type(self), rows or self._rows, columns or self._columns, self._gap)

    def _become(self, other: Any) -> None:
        self._set(other._rows, other._columns, other._gap)

    def _lose(self, *args: Any, **options: Any) -> Any:
        """For a change in place that we don't follow."""
        gap = _data.gap_of("The checker does not follow this change to a data frame.")
        self._become(make(type(self), Rows(), Columns(None, [Kind()]), gap))
        return _data.unknown(gap)(*args, **options)

    def _dtype(self) -> Any:
        return common_dtype(self._columns.kinds)

    def _scalar(self, dtype: Any) -> Any:
        if surely(dtype in _data.NUMBERS):
            return np.empty(1, dtype)[0]
        return _data.unknown(self._gap_or(_NO_DTYPE))

    def _gap_or(self, why: str) -> int:
        return _data.gap_of(why) if is_plain(self._gap) else self._gap

    def _rows_with(self, other: Any) -> Any:
        """Those of the result of an operator. None if it is not of this shape."""
        return self._rows if is_number(other) else None

    def __getattr__(self, name: str) -> Any:
        return unknown_use(name)

    def __len__(self) -> int:
        return self.shape[0]

    def __eq__(self, other: object) -> Any:
        return unknown_use("==")

    def to_numpy(self, dtype: Any = None, copy: bool = False) -> Any:
        name = self._dtype() if dtype is None else _data.name_of_dtype(dtype)
        if not is_plain(self._columns.width):
            _data.tell(self._gap_or("How many columns this data has is not known."))
        if surely(name in _data.NUMBERS):
            return _data.array_of(self.shape, name, self._gap)
        return _data.array_of(self.shape, None, self._gap_or(_NO_DTYPE))

    def __array__(self) -> Any:
        return self.to_numpy()

    def astype(self, dtype: Any, **options: Any) -> Any:
        return self._with(columns=self._columns.each(lambda kind: converted(kind, dtype)))

    def keys(self) -> Any:
        return unknown_use("keys")

    def copy(self, deep: bool = True) -> Any:
        return self._with()

    @changing
    def _with_other_values(self, *args: Any, **options: Any) -> Any:
        for each in (*args, *options.values()):
            if surely(callable(each) and not isinstance(each, Labelled)):
                some_value()(each)
        return self._with(columns=self._columns.each(lambda kind: Kind()))

    @changing
    def fillna(self, value: Any = None, *args: Any, **options: Any) -> Any:
        fits = value is None or is_number(value) or surely(isinstance(value, Labelled))

        def filled(kind: Kind) -> Kind:
            return (
                kind
                if kind.is_full
                else Kind(kind.dtype if fits and kind.dtype != "object" else None)
            )

        return self._with(columns=self._columns.each(filled))

    values = property(__array__)
    ndim = property(lambda self: len(self.shape))
    size = property(lambda self: math.prod(self.shape))
    index = property(lambda self: some_value())
    ffill = bfill = pad = backfill = interpolate = fillna
    replace = where = mask = clip = shift = diff = pct_change = map = applymap = _with_other_values
    pop = update = pipe = eval = set_axis = rename_axis = isetitem = __setitem__ = __delitem__ = (
        _lose
    )
    to_csv = _data.write_second
    __ne__ = __eq__
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _arithmetic(divides=False)
    __truediv__ = __rtruediv__ = _arithmetic(divides=True)


def converted(kind: Kind, dtype: Any) -> Kind:
    if surely(dtype in ("category", "object", "str", object, str)):
        return Kind("object", kind.levels, None, kind.is_full)
    name = _data.name_of_dtype(dtype)
    if name in ("int32", "int64", "float32", "float64") and surely(kind.first is not None):
        return Kind(name, kind.levels, kind.first, True)
    return Kind(name, is_full=kind.is_full)
