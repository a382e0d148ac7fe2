"""TensorFlow 1. What is not here is as in TensorFlow 2."""

import keras
import tensorflow as tf
from _checker import some_value, surely, unmodelled
from _tensors import dims, make, mismatch, propose
from _tracing import is_array, map_structure, traced
from tensorflow._releases import _in_version_2
from tensorflow._tensor import as_numpy, fits, rank_of, tensor_of

_RENAMED = {
    "random_normal": "normal",
    "random_uniform": "uniform",
    "random_shuffle": "shuffle",
    "matrix_inverse": "inv",
    "matrix_band_part": "band_part",
}


def __getattr__(name):
    if name in ("losses", "metrics"):
        return None
    for module in (tf, tf.math, tf.random, tf.linalg):
        found = _in_version_2(module, _RENAMED.get(name, name))
        if not surely(found is None):
            return found


def _ignored(*args, **kwargs):
    pass


disable_v2_behavior = disable_eager_execution = enable_eager_execution = _ignored
reset_default_graph = set_random_seed = _ignored
global_variables_initializer = local_variables_initializer = tf.no_op
initialize_all_variables = global_variables_initializer
glorot_uniform_initializer = truncated_normal_initializer = keras.initializers.Initializer


def _unfed(dtype, shape):
    return tensor_of(some_value() if shape is None else shape, dtype)


def placeholder(dtype, shape=None):
    traced()
    return _unfed(dtype, shape)


def placeholder_with_default(input, shape):
    return placeholder(tf.convert_to_tensor(input).dtype, shape)


def get_variable(name, shape=None, dtype=None, initializer=None, *others, **options):
    if shape is not None:
        return tf.Variable(tensor_of(shape, dtype))
    return tf.Variable(initializer) if surely(is_array(initializer)) else unmodelled()


def assign(ref, value):
    return ref.assign(value)


assign_add = assign_sub = assign


class Session:
    def __init__(self, *args, **kwargs):
        pass

    def __enter__(self):
        return self

    close = _ignored

    def run(self, fetches, feed_dict=None, **options):
        for declared, value in (feed_dict or {}).items():
            if surely(is_array(declared)) and not fits(dims(declared), dims(value)):
                if fits(dims(declared), (1, *dims(value))):
                    propose(value, "[None]")
                mismatch("feeds {} to a placeholder of {}", dims(value), dims(declared))
        return map_structure(as_numpy, fetches)


InteractiveSession = Session


def _reduction(reduce):
    def run(input_tensor, axis=None, keepdims=None, reduction_indices=None, keep_dims=None):
        return reduce(
            input_tensor, reduction_indices if axis is None else axis, keepdims or keep_dims
        )

    return run


reduce_sum = _reduction(tf.reduce_sum)
reduce_mean = _reduction(tf.reduce_mean)
reduce_prod = _reduction(tf.reduce_prod)
reduce_max = _reduction(tf.reduce_max)
reduce_min = _reduction(tf.reduce_min)
reduce_any = _reduction(tf.reduce_any)
reduce_all = _reduction(tf.reduce_all)
reduce_logsumexp = _reduction(tf.reduce_logsumexp)


def norm(tensor, ord="euclidean", axis=None, keepdims=None, keep_dims=None):
    return tf.norm(tensor, ord, axis, keepdims or keep_dims)


def argmax(input, axis=None, dimension=None, output_type=None):
    return tf.argmax(input, dimension if axis is None else axis, output_type)


argmin = arg_max = arg_min = argmax


def expand_dims(input, axis=None, dim=None):
    return tf.expand_dims(input, dim if axis is None else axis)


def where(condition, x=None, y=None):
    """It does not broadcast, but a vector picks whole rows."""
    if x is not None and rank_of(condition) == 1:
        condition = make(condition, [*dims(condition), *[1] * (rank_of(x) - 1)])
    return tf.where(condition, x, y)


def div(x, y):
    """Unlike `/`, it keeps the dtype of integers."""
    return tf.subtract(x, y)


def to_float(x):
    return tf.cast(x, tf.float32)


def to_int32(x):
    return tf.cast(x, tf.int32)


def to_int64(x):
    return tf.cast(x, tf.int64)
