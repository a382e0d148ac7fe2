"""`tf.random`."""

import tensorflow as tf
from _tensors import make, require_dtype, require_rank, size


def categorical(logits, num_samples, dtype=None, seed=None):
    logits = tf.convert_to_tensor(logits)
    require_dtype(logits, "real numbers")
    require_rank(logits, 2, 2)
    samples = make(logits, [size(logits, 0), num_samples], dtype or tf.int64)
    require_dtype(samples, "int32 or int64")
    return samples


def shuffle(value, seed=None):
    return make(tf.convert_to_tensor(value))
