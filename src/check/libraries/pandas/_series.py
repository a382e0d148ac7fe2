"""A column of a data frame, and a row."""

from typing import Any

import _data
from _arrays import listable
from _checker import is_plain, some_value, surely
from _tensors import with_classes
from _tracing import is_array

from pandas._axes import INFERRED, Columns, Kind, Rows, kind_of
from pandas._labelled import Labelled, changing, is_number, unknown_use
from pandas._table import ONE, Indexer, Table


def is_flat(data: Any) -> bool:
    return surely(isinstance(data, list)) or surely(is_array(data) and data.ndim == 1)


class Series(Table):
    # Before pandas 3, a change to a column is also a change to its frame.
    _on_change: Any = None

    def __init__(
        self, data: Any = None, index: Any = None, dtype: Any = None, name: Any = None
    ) -> None:
        is_sized = is_flat(data)
        self._set(
            Rows(
                len(data) if is_sized else None,
                "numbered" if is_sized and index is None else None,
                True,
            ),
            Columns(
                [name or 0], [kind_of(data) if dtype is None else Kind(_data.name_of_dtype(dtype))]
            ),
            0 if is_sized else _data.gap_of("The checker does not know what this Series holds."),
        )

    def _become(self, other: Any) -> None:
        super()._become(other)
        if self._on_change is not None:
            self._on_change()

    def _kind(self) -> Kind:
        kind = self._columns.kinds[0]
        return kind if surely(self._rows.is_whole) else Kind(kind.dtype, is_full=kind.is_full)

    def _rows_with(self, other: Any) -> Any:
        if surely(isinstance(other, Series)):
            return self._rows if self._rows.matches(other._rows) else Rows()
        return (
            self._rows if is_number(other) or surely(is_array(other) and other.ndim == 1) else None
        )

    def _pick(self, rows: Any) -> Any:
        if rows is None:
            return unknown_use("[]")
        return self._scalar(self._dtype()) if rows is ONE else self._with(rows)

    def __getitem__(self, key: Any) -> Any:
        return self._pick(
            self._rows_at(key) if surely(isinstance(key, slice)) else self._rows_labelled(key)
        )

    def __setitem__(self, key: Any, value: Any = None) -> None:
        rows = self._rows if surely(isinstance(self._rows_labelled(key), Rows)) else Rows()
        self._become(self._with(rows).replace())

    def __call__(self, *args: Any, **options: Any) -> Any:
        """A method hides the column of its name."""
        return some_value()(*args, **options)

    def to_numpy(self, dtype: Any = None, copy: bool = False) -> Any:
        array, kind = super().to_numpy(dtype), self._kind()
        # Text can be used only to count its classes, so any numbers can stand for it.
        first = 0 if surely(kind.dtype == "object") else kind.first
        if is_plain(kind.levels) and is_plain(first) and surely(dtype is None):
            return with_classes(array, first, first + kind.levels, True)
        return array

    def _codes(self) -> Any:
        """A number for each value, whatever their dtype."""
        codes, levels = _data.array_of(self.shape, "int64", self._gap), self._kind().levels
        return with_classes(codes, 0, levels, True) if is_plain(levels) else codes

    def tolist(self) -> list[Any]:
        item = self._pick(ONE)
        return [item.item() if _data.is_known(item) else item] * listable(len(self))

    def nunique(self, dropna: bool = True) -> int:
        levels = self._kind().levels
        return (
            levels
            if is_plain(levels)
            else self._gap_or("How many values this column has is not known.")
        )

    def unique(self) -> Any:
        count = self.nunique()
        _data.tell(count)
        return self._with(Rows(_data.named(count, "classes"))).values

    def _test(self, *args: Any, **options: Any) -> Any:
        return self._with(columns=self._columns.each(lambda kind: Kind("bool", is_full=True)))

    def _logic(self, other: Any = True) -> Any:
        return self._test() if surely(self._dtype() == "bool") else unknown_use("&")

    def mean(self, *args: Any, **options: Any) -> Any:
        dtype = self._dtype()
        return self._scalar("float64" if surely(dtype in ("int64", "bool", INFERRED)) else dtype)

    def min(self, *args: Any, **options: Any) -> Any:
        return self._pick(ONE)

    @changing
    def rename(self, index: Any = None, **options: Any) -> Any:
        return self._with(Rows(len(self)), self._columns.renamed([some_value()]))

    shape = property(lambda self: (self._rows.count,))
    iloc = iat = property(
        lambda self: Indexer(lambda key: self._pick(self._rows_at(key)), self.__setitem__)
    )
    loc = at = property(
        lambda self: Indexer(lambda key: self._pick(self._rows_labelled(key)), self.__setitem__)
    )
    __iter__ = to_list = tolist
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _test
    isin = isna = isnull = notna = notnull = between = _test
    __and__ = __or__ = __invert__ = _logic
    median = std = var = mean
    max = min


class Row(Labelled):
    """To pandas it is a Series too, with one dtype, whose labels are the frame's columns."""

    def _at(self, key: Any) -> Any:
        if surely(isinstance(key, (slice, list))):
            return self._with(columns=self._columns.at(key))
        return self._scalar(self._dtype()) if surely(isinstance(key, int)) else unknown_use("[]")

    def __getitem__(self, key: Any) -> Any:
        if surely(isinstance(key, (str, int))):
            return self._scalar(self._dtype())
        if _data.is_listed(key) and all([surely(isinstance(each, str)) for each in key]):
            return self._with(columns=self._columns.called(key))
        is_range = surely(isinstance(key, slice) and not isinstance(key.start or key.stop, str))
        return self._at(key) if is_range else unknown_use("[]")

    def __iter__(self) -> Any:
        return [self._scalar(self._dtype())] * listable(len(self))

    @changing
    def drop(self, *args: Any, **options: Any) -> Any:
        return self._with(columns=self._columns.unlisted())

    shape = property(lambda self: (self._columns.width,))
    iloc = property(lambda self: Indexer(self._at, self._lose))
    loc = at = iat = property(lambda self: Indexer(lambda key: unknown_use("[]"), self._lose))
    dropna = drop_duplicates = drop
