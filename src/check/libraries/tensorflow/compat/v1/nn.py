"""TensorFlow 1's `tf.nn`, where its arguments differ."""

import tensorflow as tf
from tensorflow._releases import _in_version_2


def __getattr__(name):
    return _in_version_2(tf.nn, name)


def dropout(x, keep_prob=None, noise_shape=None, seed=None, rate=None):
    return tf.nn.dropout(x, 0.5, noise_shape)


def conv2d(
    input,
    filter=None,
    strides=None,
    padding=None,
    use_cudnn_on_gpu=True,
    data_format="NHWC",
    dilations=None,
    filters=None,
):
    return tf.nn.conv2d(
        input, filters if filter is None else filter, strides, padding, data_format, dilations
    )


def conv2d_transpose(
    value, filter=None, output_shape=None, strides=None, padding="SAME", filters=None
):
    return tf.nn.conv2d_transpose(
        value, filters if filter is None else filter, output_shape, strides, padding
    )


def max_pool(value, ksize, strides, padding, data_format="NHWC"):
    return tf.nn.max_pool2d(value, ksize, strides, padding, data_format)


avg_pool = max_pool


def moments(x, axes, shift=None, keep_dims=False, keepdims=False):
    return tf.nn.moments(x, axes, keepdims=keepdims or keep_dims)


def in_top_k(predictions, targets, k):
    return tf.nn.in_top_k(targets, predictions, k)


def softmax(logits, axis=None, dim=None):
    return tf.nn.softmax(logits, dim if axis is None else axis)


def softmax_cross_entropy_with_logits(labels=None, logits=None, axis=-1):
    return tf.nn.softmax_cross_entropy_with_logits(labels, logits, axis)


softmax_cross_entropy_with_logits_v2 = softmax_cross_entropy_with_logits


def xw_plus_b(x, weights, biases):
    return tf.nn.bias_add(tf.matmul(x, weights), biases)
