"""A data frame."""

from typing import Any

import _data
from _checker import some_int, some_value, surely
from _tracing import is_array

from pandas._axes import INFERRED, Columns, Kind, Rows, kind_of, numbered
from pandas._labelled import Labelled, changing, converted, is_number, make, unknown_use
from pandas._series import Row, Series, is_flat
from pandas._table import ONE, Indexer, Table, along_rows, is_all, is_mask


class _AllBut(some_value()):  # pyrefly: ignore[invalid-inheritance]
    """The mask `columns != name`. Its unknown base makes any use but choosing columns unknown."""

    def __init__(self, name: Any) -> None:
        self._name = name


class Index:
    """A frame's `columns`."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns

    def tolist(self) -> list[Any]:
        return (
            list(self._columns.names) if self._columns.are_listed() else [some_value()] * some_int()
        )

    def drop(self, labels: Any) -> "Index":
        return Index(self._columns.without(names_in(labels)))

    def __getitem__(self, key: Any) -> Any:
        if surely(isinstance(key, (slice, list))):
            return Index(self._columns.at(key))
        return self.tolist()[key] if surely(isinstance(key, int)) else some_value()

    def __len__(self) -> int:
        return self._columns.width

    def __contains__(self, name: Any) -> bool:
        return name in self.tolist()

    def __ne__(self, name: Any) -> Any:
        return _AllBut(name) if is_name(name) else some_value()

    def __getattr__(self, name: Any) -> Any:
        return some_value()

    __iter__ = to_list = tolist
    __eq__ = __getattr__


def is_name(key: Any) -> bool:
    return surely(isinstance(key, (str, int)))


def names_in(key: Any) -> Any:
    """A list of the labels, or None if they are not known."""
    if is_name(key):
        return [key]
    names: Any = list(key) if surely(isinstance(key, (list, range, Index))) else None
    are_names = _data.is_listed(names) and all(
        [is_name(each) and not isinstance(each, bool) for each in names]
    )
    return names if surely(are_names) else None


def _holds_columns(data: Any) -> bool:
    if not surely(isinstance(data, dict)) or not names_in(list(data)):
        return False
    return all([is_flat(each) for each in data.values()])


class DataFrame(Table):
    def __init__(
        self,
        data: Any = None,
        index: Any = None,
        columns: Any = None,
        dtype: Any = None,
        copy: Any = None,
    ) -> None:
        names, labels = names_in(columns), "numbered" if surely(index is None) else None
        if surely(is_array(data) and data.ndim in (1, 2)):
            own = numbered(Kind(kind_of(data).dtype), data.shape[1] if data.ndim == 2 else 1)
            self._set(Rows(len(data), labels), own if columns is None else own.renamed(names), 0)
        elif surely(index is None and columns is None) and _holds_columns(data):
            lists = list(data.values())
            own = Columns(list(data), [kind_of(each) for each in lists])
            self._set(Rows(len(lists[0]), labels, True), own, 0)
        else:
            gap = _data.gap_of("The checker does not know what this data frame holds.")
            self._set(Rows(), Columns(names, [Kind()] * len(names or [0])), gap)
        if dtype is not None:
            self._become(self.astype(dtype))

    def _rows_with(self, other: Any) -> Any:
        if surely(isinstance(other, Labelled)) and not isinstance(other, Series):
            ours, theirs = self._columns, other._columns
            is_alike = surely(ours.names == theirs.names and ours.width == theirs.width)
            return (
                self._rows
                if is_alike and (isinstance(other, Row) or self._rows.matches(other._rows))
                else None
            )
        return self._rows if is_number(other) else None

    def _pick(self, rows: Any, columns: Any = None, is_one: bool = False) -> Any:
        columns = columns or self._columns
        if rows is None:
            return unknown_use("[]")
        if rows is not ONE:
            return make(Series if is_one else DataFrame, rows, columns, self._gap)
        dtype = self._with(columns=columns)._dtype()
        if is_one:
            return self._scalar(dtype)
        # Some versions take the whole row first, and some the columns.
        kind = Kind(dtype if surely(dtype == self._dtype()) else None)
        return make(Row, self._rows, columns.each(lambda _: kind), self._gap)

    def _at(self, key: Any) -> Any:
        if not surely(isinstance(key, tuple) and len(key) == 2):
            return self._pick(self._rows_at(key))
        rows, places = self._rows_at(key[0]), key[1]
        if surely(isinstance(places, int)):
            own = self._columns.at([places])
            return self._pick(
                rows, own if own.are_listed() else Columns([some_value()], own.kinds), True
            )
        return (
            self._pick(rows, self._columns.at(places))
            if surely(isinstance(places, (slice, list)))
            else unknown_use("[]")
        )

    def _labelled(self, key: Any) -> Any:
        if not surely(isinstance(key, tuple) and len(key) == 2):
            return self._pick(self._rows_labelled(key))
        columns = self._columns_called(key[1])
        return (
            unknown_use("[]")
            if columns is None
            else self._pick(self._rows_labelled(key[0]), columns, is_name(key[1]))
        )

    def _columns_called(self, key: Any) -> Any:
        own = self._columns
        if surely(isinstance(key, _AllBut)):
            return own.without([key._name], must_have=False)
        if surely(isinstance(key, slice)):
            ends = [each for each in (key.start, key.stop) if each is not None]
            if not all([own.has(each) for each in ends]) or not surely(key.step is None):
                return own.unlisted()
            start = None if key.start is None else own.place_of(key.start)
            return own.at(slice(start, None if key.stop is None else own.place_of(key.stop) + 1))
        names = names_in(key)
        if names is None:
            return own.unlisted(len(key)) if surely(isinstance(key, Index)) else None
        return own.called(names)

    def __getitem__(self, key: Any) -> Any:
        if surely(isinstance(key, slice)) or is_mask(key):
            return self._pick(self._rows_at(key))
        result = self._labelled((slice(None), key))
        if is_name(key):
            result._on_change = lambda: self._overwrite([key])
        return result

    def _overwrite(self, names: Any, kind: Any = None) -> None:
        columns = Columns(None, [Kind()]) if names is None else self._columns
        for name in names or ():
            columns = columns.with_column(name, kind or Kind())
        self._become(self._with(columns=columns))

    def __setitem__(self, key: Any, value: Any) -> None:
        kind = kind_of(value) if is_name(key) else Kind(kind_of(value).dtype)
        if surely(isinstance(value, Series)) and self._rows.matches(value._rows):
            kind = value._kind()
        self._overwrite(names_in(key), kind)
        # An empty frame takes its rows from its first column.
        if surely(len(self) == 0):
            self._become(self._with(Rows()))

    def _set_at(self, key: Any) -> None:
        self._become(self.replace())

    def _set_labelled(self, key: Any) -> None:
        if not surely(isinstance(key, tuple) and len(key) == 2):
            return self._lose()
        if is_all(key[1]):
            self._set_at(key)
        else:
            self._overwrite(names_in(key[1]))
        # A new label adds a row.
        if not (is_mask(key[0]) or surely(isinstance(key[0], slice))):
            self._become(self._with(Rows()))

    def __getattr__(self, name: str) -> Any:
        # Only `T`, of pandas's own attributes, starts with a capital.
        is_column = self._columns.has(name) or (name != "T" and name[0].isupper())
        return self[name] if surely(is_column) else super().__getattr__(name)

    def __setattr__(self, name: str, value: Any) -> None:
        own = self._columns
        if name == "columns":
            names = names_in(value)
            is_new = names is not None and not own.are_listed()
            self._become(self._with(columns=own.called(names) if is_new else own.renamed(names)))
        elif name == "index":
            self._become(self._with(Rows(len(self), None, self._rows.is_whole)))
        elif own.has(name):
            self[name] = value
        elif not own.are_listed():
            self._set_at(name)

    def __delitem__(self, name: Any) -> None:
        self.drop(columns=name, inplace=True)

    def pop(self, item: Any) -> Any:
        column = self._labelled((slice(None), item))
        del self[item]
        return column

    def insert(self, loc: int, column: Any, value: Any, **options: Any) -> None:
        width = self._columns.width
        self[column] = value
        order = [*range(loc), width, *range(loc, width)]
        own = self._columns
        is_last = own.are_listed() and surely(own.width == width + 1)
        self._become(self._with(columns=own.at(order) if is_last else own.unlisted(width + 1)))

    def assign(self, **columns: Any) -> Any:
        result = self.copy()
        for name, value in columns.items():
            result[name] = (
                value(result)
                if surely(callable(value) and not isinstance(value, Series))
                else value
            )
        return result

    @changing
    def drop(
        self,
        labels: Any = None,
        axis: Any = 0,
        index: Any = None,
        columns: Any = None,
        errors: str = "raise",
    ) -> Any:
        if labels is not None:
            index, columns = (labels, None) if along_rows(axis) else (None, labels)
        return self._with(
            None if index is None else self._rows.part(),
            None
            if columns is None
            else self._columns.without(names_in(columns), errors == "raise"),
        )

    @changing
    def set_index(self, keys: Any, drop: bool = True) -> Any:
        rows = Rows(len(self), None, self._rows.is_whole)
        return self._with(rows, self._columns.without(names_in(keys)) if drop else None)

    @changing
    def rename(self, *, columns: Any) -> Any:
        is_mapped = self._columns.are_listed() and surely(isinstance(columns, dict))
        names = [columns.get(name, name) for name in self] if is_mapped else None
        return self._with(columns=self._columns.renamed(names))

    def astype(self, dtype: Any, **options: Any) -> Any:
        if not surely(isinstance(dtype, dict)):
            return super().astype(dtype)
        result = self.copy()
        for name, each in dtype.items():
            result._overwrite(names_in(name), converted(self._columns.kind_of(name), each))
        return result

    def select_dtypes(self, include: Any = None, exclude: Any = None) -> Any:
        return self._with(columns=self._columns.unlisted())

    def _summary(self, is_real: bool) -> Any:
        dtype = self._dtype()
        if is_real and surely(dtype in ("int64", INFERRED)):
            dtype = "float64"
        return make(Row, self._rows, self._columns.each(lambda _: Kind(dtype)), self._gap)

    def mean(self, axis: Any = 0) -> Any:
        return self._summary(True) if surely(axis == 0) else unknown_use("axis")

    def min(self, axis: Any = 0) -> Any:
        return self._summary(False) if surely(axis == 0) else unknown_use("axis")

    def iterrows(self) -> Any:
        return [(some_value(), self._pick(ONE))] * some_int()

    def __iter__(self) -> Any:
        return self.columns.tolist()

    def __contains__(self, name: Any) -> bool:
        return name in self.columns

    shape = property(lambda self: (self._rows.count, self._columns.width))
    columns = property(lambda self: Index(self._columns))
    iloc = iat = property(
        lambda self: Indexer(lambda key: self._at(key), lambda key: self._set_at(key))
    )
    loc = at = property(
        lambda self: Indexer(lambda key: self._labelled(key), lambda key: self._set_labelled(key))
    )
    keys = __iter__
    median = std = var = mean
    max = min
