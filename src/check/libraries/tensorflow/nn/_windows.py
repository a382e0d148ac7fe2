"""Convolutions that are `conv2d` in another form, and moving blocks of pixels."""

import tensorflow as tf
from _tensors import differ, dims, make, mismatch, require_dtype, require_rank, resized, size
from tensorflow._tensor import beside


def _operands(input, filters, data_format, axis):
    """As tensors. The filters have the input's channels along that axis."""
    input = tf.convert_to_tensor(input)
    require_rank(input, 4, 4)
    require_rank(filters, 4, 4)
    filters, channels = beside(filters, input), size(input, 1 if data_format == "NCHW" else -1)
    if differ(channels, size(filters, axis)):
        mismatch(
            "gets {} channels for filters that take {}: {} and {}",
            channels,
            size(filters, axis),
            input,
            filters,
        )
    return input, filters


def depthwise_conv2d(input, filter, strides, padding, data_format=None, dilations=None):
    input, filter = _operands(input, filter, data_format, 2)
    require_dtype(input, "floats")
    whole = resized(filter, 3, size(filter, 2) * size(filter, 3))
    return tf.nn.conv2d(input, whole, strides, padding, data_format, dilations)


def conv2d_transpose(
    input, filters, output_shape, strides, padding="SAME", data_format="NHWC", dilations=None
):
    input, filters = _operands(input, filters, data_format, 3)
    output = make(input, output_shape)
    require_rank(output, 4, 4)
    reached = tf.nn.conv2d(output, filters, strides, padding, data_format, dilations)
    if differ(dims(reached), dims(input)):
        mismatch("needs an input of {} to give {}, but {}", dims(reached), dims(output), input)
    return output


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
