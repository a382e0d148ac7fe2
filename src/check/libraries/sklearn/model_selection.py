"""Splitting data."""

import math

from _arrays import listable
from _checker import is_plain, some_int, surely
from _tensors import differ, mismatch, resized
from _tracing import is_array


def _rows(data, count):
    if is_array(data):
        return data[:count] if is_plain(count) else resized(data, 0, count)
    return [data[some_int()]] * listable(count)


def train_test_split(*arrays, test_size=None, train_size=None, **options):
    total = len(arrays[0])
    if any(surely(differ(len(each), total)) for each in arrays):
        mismatch("needs the same number of rows, but gets {}", [len(each) for each in arrays])
    if test_size is None and train_size is None:
        test_size = 0.25
    test = math.ceil(test_size * total) if isinstance(test_size, float) else test_size
    train = math.floor(train_size * total) if isinstance(train_size, float) else train_size
    counts = (total - test if train is None else train, total - train if test is None else test)
    return [_rows(each, count) for each in arrays for count in counts]
