"""Sorting and counting."""

import tensorflow as tf
from _checker import named_tuple, some_int
from _tensors import axis_of, make, require_dtype, require_rank


def sort(values, axis=-1, direction="ASCENDING"):
    values = tf.convert_to_tensor(values)
    require_dtype(values, "real numbers")
    axis_of(values, axis)
    return make(values)


def argsort(values, axis=-1, direction="ASCENDING"):
    return make(sort(values, axis), dtype=tf.int32)


def unique(x, out_idx=tf.int32):
    x = tf.convert_to_tensor(x)
    require_rank(x, 1, 1)
    return named_tuple(None, ("y", "idx"), (make(x, [some_int()]), make(x, dtype=out_idx)))


def clip_by_norm(t, clip_norm, axes=None):
    return make(tf.convert_to_tensor(t))


def clip_by_global_norm(t_list, clip_norm, use_norm=None):
    return list(t_list), make(t_list[0], [])
