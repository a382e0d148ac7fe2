"""A tensor's methods, and what the rest of TensorFlow's Python builds on."""

import math

import numpy as np
import tensorflow as tf
from _checker import is_plain, some_text, surely, unmodelled
from _tensors import become, differ, dims, make, mismatch
from _tracing import is_array


def tensor_of(shape, dtype=None):
    """A size may be None."""
    return make(tf.zeros(()), shape, dtype)


def rank_of(x):
    return len(dims(x))


def fits(shape, other):
    """Whether two shapes may be the same."""
    if surely(len(shape) != len(other)):
        return False
    return not any(a is not None and b is not None and surely(a != b) for a, b in zip(shape, other))


def beside(x, other):
    """`x` as a tensor, which has to have the dtype of the other."""
    return tf.convert_to_tensor(x, other.dtype)


def with_shape(x, shape):
    if shape is None:
        return make(x)
    if not fits(dims(x), shape):
        mismatch("needs a shape of {}, but {}", list(shape), x)
    known = [own if size is None else size for own, size in zip(dims(x), shape)]
    return make(x, known if len(known) == len(shape) else shape)


def as_numpy(x):
    return np.zeros(dims(x), x.dtype)[()] if surely(is_array(x)) else x


def _is_keras_weight(x):
    """Unlike a tf.Variable, it casts and broadcasts what it is given."""
    return isinstance(x.shape, tuple)


class _Shape:
    """The members of a tf.TensorShape, which is otherwise like a list."""

    dims = property(lambda self: self)
    rank = ndims = property(lambda self: len(self) if is_plain(len(self)) else None)

    def as_list(self):
        return list(self)

    def num_elements(self):
        return math.prod(self)


class _Methods:
    name = property(lambda self: some_text())
    numpy = as_numpy
    # A gradient may be IndexedSlices, which has these.
    values = indices = dense_shape = property(lambda self: unmodelled())

    def __abs__(self):
        return tf.abs(self)

    def get_shape(self):
        return self.shape

    def set_shape(self, shape):
        become(self, with_shape(self, shape))

    def eval(self, feed_dict=None, session=None):
        return tf.compat.v1.Session().run(self, feed_dict)

    def read_value(self):
        return make(self)

    def assign(self, value, use_locking=None, read_value=True):
        value = tf.cast(value, self.dtype) if _is_keras_weight(self) else beside(value, self)
        if differ(dims(self), dims(value)):
            mismatch("needs equal shapes, but {} and {}", self, value)
        return self

    def assign_add(self, delta, use_locking=None, read_value=True):
        return self if _is_keras_weight(self) else self.assign(delta)

    assign_sub = assign_add
