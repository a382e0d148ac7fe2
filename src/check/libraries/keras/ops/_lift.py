"""Turning TensorFlow's and NumPy's functions into Keras's."""

import tensorflow as tf
from _keras import as_data, is_symbolic, promoted, record
from _tracing import map_structure, traced
from keras.config import _Shared
from tensorflow._tensor import as_numpy


def _listed_as(function, wrapper):
    """So that the catalogue gives the function's parameters."""
    wrapper.__wrapped__ = function
    return wrapper


def operation(function):
    """It also takes symbolic tensors, and is then a step of a model."""

    def run(*args, **kwargs):
        if not is_symbolic([args, kwargs]):
            return function(*args, **kwargs)
        return record(traced(function, *as_data(args), **as_data(kwargs)), run, args, kwargs, True)

    return _listed_as(function, run)


def as_floats(x):
    x = promoted(x)[0]
    return x if x.dtype.is_floating or x.dtype.is_complex else tf.cast(x, _Shared.floatx)


def on_floats(function):
    def run(x, *args, **kwargs):
        return function(as_floats(x), *args, **kwargs)

    return operation(_listed_as(function, run))


def on_pairs(function):
    return operation(lambda x1, x2: function(*promoted(x1, x2)))


def like_numpy(function, operands=1):
    """NumPy's shape, with the dtype of the first `operands` arguments. 0 means one list of them."""

    def run(*args, **kwargs):
        given = args[:operands] if operands else args[0]
        dtype = promoted(*given)[0].dtype
        result = function(*map_structure(as_numpy, args), **map_structure(as_numpy, kwargs))
        return map_structure(lambda x: tf.cast(x, dtype), result)

    return operation(_listed_as(function, run))
