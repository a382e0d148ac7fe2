"""Elementwise functions, reductions and products. Some hide Python's own names."""

import keras
import numpy as np
import tensorflow as tf
from _keras import operate, promoted
from _tensors import make
from keras._advice import warn_of_softmax
from keras.ops._lift import like_numpy, on_floats, on_pairs, operation
from tensorflow._tensor import rank_of

abs = absolute = negative = sign = round = stop_gradient = operation(
    lambda x, *others, **options: tf.identity(x)
)
square = operation(tf.square)
sqrt = rsqrt = exp = expm1 = log = log2 = log10 = log1p = reciprocal = erf = on_floats(tf.exp)
sin = cos = tan = arcsin = arccos = arctan = sinh = cosh = tanh = floor = ceil = sqrt
sigmoid = hard_sigmoid = log_sigmoid = softplus = softsign = silu = swish = selu = sqrt
relu = relu6 = leaky_relu = elu = gelu = abs
isnan = isinf = isfinite = logical_not = operation(lambda x: tf.cast(x, tf.bool))

add = subtract = multiply = maximum = minimum = power = mod = floor_divide = on_pairs(tf.maximum)
divide = true_divide = divide_no_nan = arctan2 = operation(lambda x1, x2: operate("/", x1, x2))
equal = not_equal = less = less_equal = greater = greater_equal = on_pairs(tf.equal)
logical_and = logical_or = logical_xor = equal


@operation
def clip(x, x_min, x_max):
    return tf.identity(x)


@operation
def where(condition, x1, x2):
    return tf.where(tf.cast(condition, tf.bool), *promoted(x1, x2))


@on_floats
def softmax(x, axis=-1):
    if isinstance(axis, int):
        warn_of_softmax(x, axis)
    return tf.identity(x)


log_softmax = softmax


@on_floats
def normalize(x, axis=-1, order=2, epsilon=None):
    return tf.math.l2_normalize(x, axis)


def _countable(x):
    """Small integers are summed as 32-bit ones."""
    x = promoted(x)[0]
    if x.dtype in (tf.bool, tf.int8, tf.int16):
        return tf.cast(x, tf.int32)
    return tf.cast(x, tf.uint32) if x.dtype in (tf.uint8, tf.uint16) else x


@operation
def sum(x, axis=None, keepdims=False):
    return tf.reduce_sum(_countable(x), axis, keepdims)


@operation
def prod(x, axis=None, keepdims=False):
    return tf.reduce_prod(_countable(x), axis, keepdims)


@operation
def max(x, axis=None, keepdims=False, initial=None):
    return tf.cast(tf.reduce_max(_countable(x), axis, keepdims), tf.identity(x).dtype)


min = amax = amin = max
mean = var = std = logsumexp = on_floats(
    lambda x, axis=None, keepdims=False: tf.reduce_mean(x, axis, keepdims)
)


@operation
def any(x, axis=None, keepdims=False):
    return tf.reduce_any(tf.cast(x, tf.bool), axis, keepdims)


all = any


@operation
def argmax(x, axis=None, keepdims=False):
    return make(tf.reduce_max(_countable(x), axis, keepdims), dtype=tf.int32)


argmin = argmax


@operation
def cumsum(x, axis=None):
    return tf.cumsum(tf.reshape(_countable(x), [-1]) if axis is None else _countable(x), axis)


cumprod = cumsum


@on_floats
def norm(x, ord=None, axis=None, keepdims=False):
    return tf.norm(x, axis=axis, keepdims=keepdims)


moments = on_floats(lambda x, axes, keepdims=False: tf.nn.moments(x, axes, keepdims=keepdims))
sort = operation(tf.sort)
argsort = operation(tf.argsort)
top_k = operation(tf.math.top_k)


@operation
def matmul(x1, x2):
    x1, x2 = promoted(x1, x2)
    return tf.matmul(x1, x2) if rank_of(x1) > 1 and rank_of(x2) > 1 else _numpys_matmul(x1, x2)


_numpys_matmul = like_numpy(np.matmul, 2)
dot = like_numpy(lambda x1, x2: np.dot(x1, x2), 2)
outer = like_numpy(lambda x1, x2: np.outer(x1, x2), 2)
tensordot = like_numpy(lambda x1, x2, axes=2: np.tensordot(x1, x2, axes), 2)
einsum = operation(lambda subscripts, *operands: tf.einsum(subscripts, *promoted(*operands)))


@operation
def binary_crossentropy(target, output, from_logits=False):
    keras.losses.binary_crossentropy(target, output)
    return tf.identity(output)


@operation
def categorical_crossentropy(target, output, from_logits=False, axis=-1):
    return keras.losses.categorical_crossentropy(target, output, from_logits, axis=axis)


@operation
def sparse_categorical_crossentropy(target, output, from_logits=False, axis=-1):
    return keras.losses.sparse_categorical_crossentropy(target, output, from_logits, axis=axis)
