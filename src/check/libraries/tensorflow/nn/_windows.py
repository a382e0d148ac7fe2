"""Convolution and pooling, with the channels last."""

import tensorflow as tf
from _checker import unmodelled
from _tensors import (
    differ,
    dims,
    invalid,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    size,
    sizes_of,
    slide,
)
from tensorflow._tensor import beside


def _spatial(sizes):
    """They may be given for the batch and the channels too."""
    sizes = sizes_of(1 if sizes is None else sizes)
    return sizes[1:-1] if len(sizes) > 2 else sizes


def _slid(x, count, window, strides, padding, dilations=None):
    if padding not in ("SAME", "VALID"):
        return unmodelled() if padding.upper() not in ("SAME", "VALID") else _refuse(padding)
    margin = None if padding == "SAME" else 0
    return slide(
        x, count, window, strides, margin, _spatial(dilations), None, len(dims(x)) - 1 - count
    )


def _refuse(padding):
    invalid("takes its padding in capitals: {}", padding.upper())


def _operands(input, filters, rank):
    input = tf.convert_to_tensor(input)
    require_rank(input, rank, rank)
    require_rank(filters, rank, rank)
    return input, beside(filters, input)


def _require_channels(input, filters, axis):
    if differ(size(input, -1), size(filters, axis)):
        mismatch(
            "gets {} channels for filters that take {}: {} and {}",
            size(input, -1),
            size(filters, axis),
            input,
            filters,
        )


def conv1d(input, filters, stride, padding, data_format="NWC", dilations=None):
    if data_format not in ("NWC", "NHWC"):
        return unmodelled()
    require_rank(input, 3)
    require_rank(filters, 3, 3)
    image, strides = tf.expand_dims(input, -3), [1, *_spatial(stride)]
    rates = [1, *_spatial(dilations)]
    return tf.squeeze(tf.nn.conv2d(image, filters[None], strides, padding, dilations=rates), -3)


def depthwise_conv2d(input, filter, strides, padding, dilations=None):
    input, filter = _operands(input, filter, 4)
    require_dtype(input, "floats")
    _require_channels(input, filter, 2)
    slid = _slid(input, 2, dims(filter)[:2], _spatial(strides), padding, dilations)
    return resized(slid, -1, size(filter, 2) * size(filter, 3))


def conv2d_transpose(input, filters, output_shape, strides, padding="SAME"):
    input, filters = _operands(input, filters, 4)
    _require_channels(input, filters, 3)
    output = make(input, output_shape)
    require_rank(output, 4, 4)
    reached = tf.nn.conv2d(output, filters, strides, padding)
    if differ(dims(reached), dims(input)):
        mismatch("needs an input of {} to give {}, but {}", dims(reached), dims(output), input)
    return output


def max_pool(input, ksize, strides, padding):
    input = tf.convert_to_tensor(input)
    require_rank(input, 3, 5)
    require_dtype(input, "real numbers")
    count = len(dims(input)) - 2
    if len(sizes_of(ksize)) == count + 2 and sizes_of(ksize)[-1] != 1:
        return unmodelled()
    window, steps = [
        each if len(each) == count else _spatial(each)
        for each in (sizes_of(ksize), sizes_of(strides))
    ]
    return _slid(input, count, window, steps, padding)


def avg_pool(input, ksize, strides, padding):
    require_dtype(input, "floats")
    return max_pool(input, ksize, strides, padding)


max_pool1d = max_pool3d = max_pool
avg_pool1d = avg_pool3d = avg_pool


def _divided(input, sizes, divisor):
    if any(differ(each % divisor, 0) for each in sizes):
        mismatch("needs {} to divide by {}, but {}", sizes, divisor, input)
    return [each // divisor for each in sizes]


def space_to_depth(input, block_size):
    require_rank(input, 4, 4)
    batch, *image, channels = dims(input)
    return make(
        tf.identity(input), [batch, *_divided(input, image, block_size), channels * block_size**2]
    )


def depth_to_space(input, block_size):
    require_rank(input, 4, 4)
    batch, height, width, channels = dims(input)
    depth = _divided(input, [channels], block_size**2)
    return make(tf.identity(input), [batch, height * block_size, width * block_size, *depth])
