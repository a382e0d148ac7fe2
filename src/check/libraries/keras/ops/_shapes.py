"""Making, converting and rearranging tensors."""

import numpy as np
import tensorflow as tf
from _keras import is_symbolic, promoted
from _tensors import dims, make
from keras.config import _Shared
from keras.ops._lift import like_numpy, operation
from tensorflow._tensor import as_numpy, rank_of, tensor_of


def shape(x):
    return x.shape if is_symbolic(x) else dims(tf.identity(x))


ndim = rank_of
size = operation(tf.size)
is_tensor = tf.is_tensor
cast = operation(lambda x, dtype: tf.cast(x, dtype))


def convert_to_tensor(x, dtype=None):
    return cast(x, dtype or promoted(x)[0].dtype)


array = convert_to_tensor


def convert_to_numpy(x):
    return as_numpy(tf.identity(x))


def zeros(shape, dtype=None):
    return tensor_of(shape, dtype or _Shared.floatx)


ones = empty = zeros
zeros_like = ones_like = operation(lambda x, dtype=None: tf.zeros_like(x, dtype))


def full(shape, fill_value, dtype=None):
    return zeros(shape, dtype)


def eye(N, M=None, k=0, dtype=None):
    return zeros([N, N if M is None else M], dtype)


def arange(start, stop=None, step=None, dtype=None):
    steps = tf.range(start, stop, step)
    return steps if dtype is None else tf.cast(steps, dtype)


def linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None):
    points = tf.cast(tf.linspace(*promoted(start, stop), num), dtype or _Shared.floatx)
    return (points, make(points, dims(points)[1:])) if retstep else points


@operation
def one_hot(x, num_classes, axis=-1, dtype=None):
    return tf.one_hot(tf.cast(x, tf.int32), num_classes, axis=axis, dtype=dtype)


@operation
def reshape(x, newshape):
    return tf.reshape(x, [newshape] if isinstance(newshape, int) else newshape)


@operation
def transpose(x, axes=None):
    return tf.transpose(x, axes and [axis % rank_of(x) for axis in axes])


@operation
def expand_dims(x, axis):
    return tf.expand_dims(x, axis) if isinstance(axis, int) else _expand_several(x, axis)


_expand_several = like_numpy(np.expand_dims)
squeeze = operation(lambda x, axis=None: tf.squeeze(x, axis))
broadcast_to = operation(lambda x, shape: tf.broadcast_to(x, shape))
concatenate = operation(lambda xs, axis=0: tf.concat(promoted(*xs), axis))
stack = operation(lambda x, axis=0: tf.stack(promoted(*x), axis))
unstack = operation(lambda x, num=None, axis=0: tf.unstack(x, num, axis))
slice = operation(lambda inputs, start_indices, shape: make(tf.identity(inputs), shape))
hstack = like_numpy(np.hstack, 0)
vstack = like_numpy(np.vstack, 0)
split = like_numpy(np.split)
tile = like_numpy(lambda x, repeats: np.tile(x, repeats))
repeat = like_numpy(np.repeat)
pad = like_numpy(np.pad)
take = like_numpy(np.take)
take_along_axis = like_numpy(np.take_along_axis)
swapaxes = like_numpy(np.swapaxes)
moveaxis = like_numpy(np.moveaxis)
ravel = like_numpy(np.ravel)
flip = like_numpy(np.flip)
roll = like_numpy(np.roll)
tril = triu = like_numpy(np.tril)
diag = like_numpy(np.diag)
diagonal = like_numpy(np.diagonal)
trace = like_numpy(np.trace)
cond = tf.cond
