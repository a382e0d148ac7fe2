"""Splitting data."""

import math
from typing import Any

import numpy as np
from _arrays import listable
from _checker import some_int, some_value, surely
from _data import is_known, named
from _tensors import classes_in, differ, mismatch, resized, variable, with_classes
from _tracing import is_array
from pandas._table import Table


def _parts(arrays: Any, count: int, is_shuffled: bool) -> list[Any]:
    """The same rows of each."""
    tables = [each for each in arrays if surely(isinstance(each, Table))]
    rows = tables[0]._rows.part(count) if tables else None

    def part_of(data: Any) -> Any:
        if surely(isinstance(data, Table)):
            return data._with(
                rows if data._rows.matches(tables[0]._rows) else data._rows.part(count)
            )
        if surely(isinstance(data, (list, tuple, range))):
            return [data[some_int()]] * listable(count)
        if not surely(is_array(data)):
            return some_value() if is_known(data) else data[()]
        part, classes = resized(data, 0, count), classes_in(data)
        return with_classes(part, classes[0], classes[-1] + 1) if classes and is_shuffled else part

    return [part_of(each) for each in arrays]


def _rows_in(arrays: Any) -> int:
    counts = [len(each) for each in arrays]
    if any(surely(differ(each, counts[0])) for each in counts):
        mismatch("needs the same number of rows, but gets {}", counts)
    return counts[0]


def train_test_split(
    *arrays: Any,
    test_size: Any = None,
    train_size: Any = None,
    shuffle: bool = True,
    **options: Any,
) -> list[Any]:
    total = _rows_in(arrays)
    if test_size is None and train_size is None:
        test_size = 0.25
    test = math.ceil(test_size * total) if isinstance(test_size, float) else test_size
    train = math.floor(train_size * total) if isinstance(train_size, float) else train_size
    counts = (total - test if train is None else train, total - train if test is None else test)
    parts = [
        _parts(arrays, named(count, name), shuffle)
        for count, name in zip(counts, ("train_rows", "test_rows"))
    ]
    return [each for pair in zip(*parts) for each in pair]


def shuffle(*arrays: Any, random_state: Any = None, n_samples: Any = None) -> Any:
    total = _rows_in(arrays)
    parts = _parts(arrays, total if n_samples is None else n_samples, True)
    return parts[0] if len(parts) == 1 else parts


class KFold:
    def __init__(self, *args: Any, **options: Any) -> None: ...

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Any:
        fold = tuple([np.empty([variable(name)], "int64") for name in ("train_rows", "test_rows")])
        return iter([fold] * some_int())

    def __getattr__(self, name: str) -> Any:
        return some_value()


GroupKFold = RepeatedKFold = ShuffleSplit = StratifiedKFold = TimeSeriesSplit = KFold
GroupShuffleSplit = LeaveOneOut = RepeatedStratifiedKFold = StratifiedShuffleSplit = KFold
