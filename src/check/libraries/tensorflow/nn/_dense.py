"""Activations, normalization, embeddings and losses."""

import tensorflow as tf
from _tensors import differ, dims, make, mismatch, propose, require_dtype
from tensorflow._tensor import beside


def _floats(x):
    x = tf.convert_to_tensor(x)
    require_dtype(x, "floats")
    return x


def leaky_relu(features, alpha=0.2):
    features = tf.convert_to_tensor(features)
    return make(_floats(tf.cast(features, tf.float32) if features.dtype.is_integer else features))


def dropout(x, rate, noise_shape=None, seed=None):
    x = _floats(x)
    return make(x) if noise_shape is None else x * make(x, noise_shape)


def l2_loss(t):
    return make(_floats(t), [])


def moments(x, axes, shift=None, keepdims=False):
    require_dtype(x, "floats, complex numbers, int32 or int64")
    mean = tf.reduce_mean(x, axes, keepdims)
    return mean, tf.identity(mean)


def batch_normalization(x, mean, variance, offset, scale, variance_epsilon):
    factor = tf.math.rsqrt(variance)
    factor = factor if scale is None else factor * scale
    shift = mean * factor if offset is None else offset - mean * factor
    return x * tf.cast(factor, x.dtype) + tf.cast(shift, x.dtype)


def local_response_normalization(input, *options, **more):
    return make(_floats(input))


lrn = local_response_normalization


def embedding_lookup(params, ids, max_norm=None):
    return tf.gather(params, ids)


def sigmoid_cross_entropy_with_logits(labels=None, logits=None):
    scores = _floats(logits)
    if differ(dims(labels), dims(scores)):
        if dims(scores) == (*dims(labels), 1):
            propose(labels, "[..., None]")
        mismatch("needs labels and logits of the same shape, but {} and {}", labels, logits)
    return scores * beside(tf.identity(labels), scores)


def weighted_cross_entropy_with_logits(labels, logits, pos_weight):
    return sigmoid_cross_entropy_with_logits(labels, logits) * pos_weight
