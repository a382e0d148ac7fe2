"""`keras.backend`, with Keras 2's functions where they differ from `keras.ops`."""

import keras
import tensorflow as tf
from _tensors import dims
from keras.config import _Shared
from keras.ops._lift import operation

_AS_IN_CONFIG = "epsilon floatx set_floatx image_data_format set_image_data_format".split()
_AS_IN_OPS = (
    "abs sign round square sqrt exp log sin cos tanh sigmoid softplus softmax relu elu clip "
    "maximum minimum equal not_equal less less_equal greater greater_equal sum prod max min mean "
    "var std any all cast reshape squeeze stack tile transpose ndim zeros ones zeros_like "
    "ones_like one_hot dot stop_gradient binary_crossentropy categorical_crossentropy "
    "sparse_categorical_crossentropy"
).split()


def __getattr__(name):
    if name in _AS_IN_CONFIG:
        return getattr(keras.config, name)
    return getattr(keras.ops, name) if name in _AS_IN_OPS else None


def clear_session(free_memory=True):
    _Shared.name_counts = {}


def int_shape(x):
    return tuple(x.shape)


def constant(value, dtype=None, shape=None):
    return tf.cast(tf.constant(value, shape=shape), dtype or _Shared.floatx)


def variable(value, dtype=None):
    return tf.Variable(constant(value, dtype))


shape = operation(tf.shape)
pow = operation(lambda x, a: tf.pow(x, a))
flatten = operation(lambda x: tf.reshape(x, [-1]))
batch_flatten = operation(lambda x: tf.reshape(x, [dims(x)[0], -1]))
expand_dims = operation(lambda x, axis=-1: tf.expand_dims(x, axis))
permute_dimensions = operation(lambda x, pattern: tf.transpose(x, pattern))
concatenate = operation(lambda tensors, axis=-1: tf.concat(tensors, axis))
argmax = argmin = operation(lambda x, axis=-1: tf.argmax(x, axis))
cumsum = operation(lambda x, axis=0: tf.cumsum(x, axis))
gather = operation(lambda reference, indices: tf.gather(reference, indices))
repeat = operation(lambda x, n: tf.repeat(x[:, None], n, 1))
repeat_elements = operation(lambda x, rep, axis: tf.repeat(x, rep, axis))
dropout = operation(lambda x, level, noise_shape=None, seed=None: tf.nn.dropout(x, level))
l2_normalize = operation(tf.math.l2_normalize)
random_normal = keras.random.normal
random_uniform = keras.random.uniform
eval = get_value = keras.ops.convert_to_numpy
