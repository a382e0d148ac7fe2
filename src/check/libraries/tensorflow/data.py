"""`tf.data`. A dataset is its usual element, how many there are, and a short last batch."""

import builtins

import tensorflow as tf
from _arrays import listable
from _checker import is_plain, some_bool, some_int, surely
from _data import ArrayLike, as_array
from _tensors import differ, dims, make, mismatch, size
from _tracing import flatten, map_structure
from tensorflow._tensor import as_numpy

AUTOTUNE = -1
experimental = tf.data


def _tensors_in(value):
    """Tuples and dicts are structure here, but a list is a tensor."""
    if isinstance(value, dict):
        return {key: _tensors_in(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(_tensors_in(each) for each in value)
    value = as_array(value) if surely(isinstance(value, ArrayLike)) else value
    return None if value is None else tf.convert_to_tensor(value)


def _one_of(batch):
    return map_structure(lambda x: make(x, dims(x)[1:]), batch)


def _batch_of(element, count):
    return map_structure(lambda x: make(x, [count, *dims(x)]), element)


def _dataset(element, count, short=None):
    """`count` is None if it never ends, and does not include the short batch."""
    dataset = Dataset()
    dataset._element, dataset._count, dataset._short = element, count, short
    return dataset


class Dataset:
    # While tracing, its batch size is None.
    _has_open_batch = False

    @staticmethod
    def from_tensors(tensors):
        return _dataset(_tensors_in(tensors), 1)

    @staticmethod
    def from_tensor_slices(tensors):
        tensors = _tensors_in(tensors)
        if any(surely(len(dims(each)) == 0) for each in flatten(tensors)):
            mismatch("takes the rows of each tensor, but one of them is a scalar")
        rows = [size(each, 0) for each in flatten(tensors)]
        if any(surely(differ(each, rows[0])) for each in rows):
            mismatch("needs the same number of rows in each tensor, but gets {}", rows)
        return _dataset(_one_of(tensors), rows[0])

    @staticmethod
    def range(*args, output_type=tf.int64):
        return _dataset(tf.zeros((), output_type), len(builtins.range(*args)))

    @staticmethod
    def zip(*datasets):
        datasets = datasets[0] if len(datasets) == 1 else datasets
        parts = [each._evened() for each in flatten(datasets)]
        counts = [each._count for each in parts if each._count is not None]
        element = map_structure(lambda each: each._evened()._element, datasets)
        return _dataset(element, min(counts) if counts else None)

    def _like(self, element, count, short=None):
        dataset = _dataset(element, count, short)
        dataset._has_open_batch = self._has_open_batch
        return dataset

    def _evened(self):
        """With one element that stands for the short batch too."""
        if self._short is None:
            return self
        return self._like(self._element if some_bool() else self._short, self._count + 1)

    def map(self, map_func, num_parallel_calls=None, deterministic=None):
        def mapped(element):
            result = map_func(*element) if isinstance(element, tuple) else map_func(element)
            return _tensors_in(tuple(result) if isinstance(result, list) else result)

        short = None if self._short is None else mapped(self._short)
        return self._like(mapped(self._element), self._count, short)

    def batch(self, batch_size, drop_remainder=False, **options):
        batches = self._batches(batch_size, drop_remainder)
        batches._has_open_batch = not drop_remainder
        return batches

    def _batches(self, batch_size, drop_remainder):
        element, count = self._evened()._element, self._evened()._count
        if count is None:
            return self._like(_batch_of(element, batch_size), None)
        full, rest = count // batch_size, count % batch_size
        if drop_remainder or surely(rest == 0):
            return self._like(_batch_of(element, batch_size), full)
        if not is_plain(rest):
            return self._like(_batch_of(element, some_int()), some_int())
        if full == 0:
            return self._like(_batch_of(element, rest), 1)
        return self._like(_batch_of(element, batch_size), full, _batch_of(element, rest))

    def unbatch(self):
        return self._like(_one_of(self._element), None if self._count is None else some_int())

    def repeat(self, count=None):
        even = self._evened()
        is_endless = count is None or count == -1 or even._count is None
        return self._like(even._element, None if is_endless else even._count * count)

    def take(self, count):
        if self._count is None or surely(0 <= count <= self._count):
            return self._like(self._element, count)
        return self if is_plain(count) and is_plain(self._count) else self.filter(None)

    def skip(self, count):
        if self._count is None:
            return self
        if surely(0 <= count < self._count):
            return self._like(self._element, self._count - count, self._short)
        return self.filter(None)

    def filter(self, predicate):
        return self._like(self._evened()._element, some_int())

    def shuffle(self, *options, **more):
        return self._evened()

    def prefetch(self, *options, **more):
        return self

    cache = with_options = prefetch

    def __len__(self):
        return some_int() if self._count is None else self._count + (self._short is not None)

    def __iter__(self):
        elements = [self._element] * (some_int() if self._count is None else listable(self._count))
        return elements if self._short is None else [*elements, self._short]

    def as_numpy_iterator(self):
        return iter(self._like(*map_structure(as_numpy, (self._element, self._count, self._short))))
