"""`keras.random`."""

import keras
import tensorflow as tf


def normal(shape, mean=0.0, stddev=1.0, dtype=None, seed=None):
    return keras.ops.zeros(shape, dtype)


def uniform(shape, minval=0.0, maxval=1.0, dtype=None, seed=None):
    return keras.ops.zeros(shape, dtype)


truncated_normal = normal


def randint(shape, minval, maxval, dtype="int32", seed=None):
    return keras.ops.zeros(shape, dtype)


def categorical(logits, num_samples, dtype="int32", seed=None):
    return tf.random.categorical(logits, num_samples, dtype)


dropout = shuffle = keras.ops.stop_gradient
