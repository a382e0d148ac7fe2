"""What is known of a table's rows and columns. None of these ever changes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from _checker import some_value, surely
from _data import NUMBERS, is_listed, named
from _tensors import classes_in
from _tracing import is_array

# In place of a dtype: one that `read_csv` may infer, or a mixture. It is never float32.
INFERRED = "inferred"


class Rows:
    """`labels` is "numbered" from 0, "unique", or None. `is_whole` says that none was dropped."""

    __is_immutable__ = True

    def __init__(
        self, count: Any = None, labels: str | None = None, is_whole: bool = False
    ) -> None:
        self.count, self.labels, self.is_whole = named(count, "rows"), labels, is_whole

    def part(self, count: Any = None, is_whole: bool = False) -> "Rows":
        return Rows(count, self.labels and "unique", is_whole and self.is_whole)

    def matches(self, other: "Rows") -> bool:
        are_numbered = self.labels == other.labels == "numbered"
        return surely(self is other or (are_numbered and self.count == other.count))


class Kind:
    """A column. Its dtype is a name or None. Its `levels` values may count up from `first`."""

    __is_immutable__ = True

    def __init__(
        self, dtype: Any = None, levels: Any = None, first: Any = None, is_full: bool = False
    ) -> None:
        self.dtype, self.levels, self.first, self.is_full = dtype, levels, first, is_full

    def is_numeric(self) -> bool:
        return surely(self.dtype in NUMBERS)


def is_position(key: Any) -> bool:
    return surely(isinstance(key, int) and not isinstance(key, bool))


def kind_of(values: Any) -> Kind:
    """Of a column that is made of an array, a list or a scalar."""
    if surely(isinstance(values, (int, float))) or (
        is_listed(values) and all([surely(isinstance(each, (int, float))) for each in values])
    ):
        values = np.asarray(values)
    if not surely(is_array(values)) or not surely(values.dtype.name in NUMBERS):
        return Kind()
    classes = classes_in(values)
    return (
        Kind(values.dtype.name, len(classes), classes[0], True)
        if classes
        else Kind(values.dtype.name)
    )


def common_dtype(kinds: Any) -> Any:
    """That of one array for all these columns."""
    dtypes = list({kind.dtype for kind in kinds})
    if not is_listed(dtypes) or not surely(None not in dtypes) or not dtypes:
        return None
    if len(dtypes) == 1:
        return dtypes[0]
    if all([each in NUMBERS[1:] for each in dtypes]):
        return np.concatenate([np.empty(1, each) for each in dtypes]).dtype.name
    return INFERRED


class Columns:
    """If `names` is None, the one kind in `kinds` stands for each column."""

    __is_immutable__ = True

    def __init__(self, names: Any, kinds: Any, width: Any = None) -> None:
        are_listed = is_listed(names) and is_listed(kinds) and len(names) == len(kinds)
        self.names: Any = tuple(names) if are_listed else None
        self.kinds = tuple(kinds) if are_listed else (_any_of(kinds),)
        self.width = len(names) if are_listed else named(width, "columns")

    def are_listed(self) -> bool:
        return is_listed(self.names)

    def has(self, name: Any) -> bool:
        return self.are_listed() and surely(name in self.names)

    def unlisted(self, width: Any = None) -> "Columns":
        return Columns(None, self.kinds, width)

    def each(self, change: Callable[[Kind], Kind]) -> "Columns":
        return Columns(self.names, [change(kind) for kind in self.kinds], self.width)

    def renamed(self, names: Any) -> "Columns":
        return Columns(names, self.kinds, self.width)

    def place_of(self, name: Any) -> int:
        for place in range(self.width):
            if surely(self.names[place] == name):
                return place
        return some_value()

    def kind_of(self, name: Any) -> Kind:
        return self.kinds[self.place_of(name)] if self.has(name) else _any_of(self.kinds)

    def called(self, names: Any) -> "Columns":
        if len(names) > 100:
            # Looking each up would take too long.
            return Columns(names, [_any_of(self.kinds)] * len(names))
        return Columns(names, [self.kind_of(name) for name in names])

    def at(self, places: Any) -> "Columns":
        """By a slice or a list."""
        if self.are_listed() and isinstance(places, slice):
            return Columns(self.names[places], self.kinds[places])
        if self.are_listed() and is_listed(places) and all([is_position(each) for each in places]):
            return Columns([self.names[i] for i in places], [self.kinds[i] for i in places])
        return self.unlisted(len(np.empty([self.width])[places]))

    def without(self, names: Any, must_have: bool = True) -> "Columns":
        if not is_listed(names):
            return self.unlisted()
        if not all([self.has(name) for name in names]):
            return self.unlisted(self.width - len(set(names)) if must_have else None)
        return self.at([i for i in range(self.width) if not surely(self.names[i] in names)])

    def with_column(self, name: Any, kind: Kind) -> "Columns":
        if self.has(name):
            place = self.place_of(name)
            return Columns(self.names, [*self.kinds[:place], kind, *self.kinds[place + 1 :]])
        if self.are_listed() and surely(name not in self.names):
            return Columns([*self.names, name], [*self.kinds, kind])
        return Columns(None, [*self.kinds, kind])


def _any_of(kinds: Any) -> Kind:
    """What holds for each of them."""
    dtypes = list({kind.dtype for kind in kinds})
    if surely(len(dtypes) == 1):
        return Kind(dtypes[0])
    return Kind(
        INFERRED
        if surely(None not in dtypes and "float32" not in dtypes and "float16" not in dtypes)
        else None
    )


def numbered(kind: Kind, width: int) -> Columns:
    if surely(width <= 2000):
        return Columns(list(range(width)), [kind] * width, width)
    return Columns(None, [kind], width)
