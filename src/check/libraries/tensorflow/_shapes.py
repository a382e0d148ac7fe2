"""Making and rearranging tensors."""

import math

import _tensors
import tensorflow as tf
from _checker import some_int, surely
from _tensors import (
    axis_of,
    differ,
    dims,
    invalid,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    sizes_of,
)
from tensorflow._tensor import beside, rank_of, with_shape


def size(input, out_type=tf.int32):
    return tf.constant(math.prod(dims(input)), out_type)


def rank(input):
    return tf.constant(rank_of(input))


def broadcast_dynamic_shape(shape_x, shape_y):
    dtype = tf.convert_to_tensor(shape_x).dtype
    return tf.shape(tf.zeros(shape_x) + tf.zeros(shape_y), dtype)


def ensure_shape(x, shape):
    return with_shape(x, shape)


def linspace(start, stop, num, name=None, axis=0):
    start = tf.convert_to_tensor(start)
    ends = (beside(stop, start) - start) / 1
    return resized(tf.expand_dims(ends, axis), axis, num)


def meshgrid(*args, indexing="xy"):
    lengths = [math.prod(dims(each)) for each in args]
    if indexing == "xy" and len(args) > 1:
        lengths = [lengths[1], lengths[0], *lengths[2:]]
    ones = make(tf.convert_to_tensor(args[0]), lengths)
    return [make(tf.convert_to_tensor(each), lengths) * ones for each in args]


def sequence_mask(lengths, maxlen=None, dtype=tf.bool):
    lengths = tf.convert_to_tensor(lengths)
    require_dtype(lengths, "floats, int32 or int64" if maxlen is None else "numbers")
    return make(lengths, [*dims(lengths), some_int() if maxlen is None else maxlen], dtype)


def repeat(input, repeats, axis=None):
    input = tf.reshape(input, [-1]) if axis is None else tf.convert_to_tensor(input)
    input = input[None] if rank_of(input) == 0 else input
    counts, length = sizes_of(repeats), _tensors.size(input, axis or 0)
    if len(counts) != 1 and differ(len(counts), length):
        mismatch(
            "needs one count, or one for each of {} positions, but gets {}", length, len(counts)
        )
    return resized(input, axis or 0, length * counts[0] if len(counts) == 1 else sum(counts))


def slice(input_, begin, size):
    require_rank(input_, 1)
    shape, starts, lengths = dims(input_), sizes_of(begin), sizes_of(size)
    if differ(len(starts), len(shape)) or differ(len(lengths), len(shape)):
        mismatch("needs a start and a size for each axis, but {}", input_)
    kept = []
    for whole, start, length in zip(shape, starts, lengths):
        kept.append(whole - start if length == -1 else length)
        if surely(start > whole) or surely(start + kept[-1] > whole):
            mismatch("cannot take {} from {} on, because {}", lengths, starts, input_)
    return make(tf.convert_to_tensor(input_), kept)


def reverse(tensor, axis):
    tensor = tf.convert_to_tensor(tensor)
    axes = [axis_of(tensor, each) for each in sizes_of(axis)]
    if len(set(axes)) < len(axes):
        invalid("lists an axis twice")
    return make(tensor)


def roll(input, shift, axis):
    input = tf.convert_to_tensor(input)
    for each in sizes_of(axis):
        axis_of(input, each)
    return make(input)
