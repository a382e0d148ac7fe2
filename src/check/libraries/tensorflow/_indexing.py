"""Picking and placing elements by index."""

import tensorflow as tf
from _checker import some_int, surely
from _tensors import differ, dims, make, mismatch, require_dtype, require_rank, size
from tensorflow._tensor import beside, fits


def boolean_mask(tensor, mask, axis=None):
    tensor, mask = tf.convert_to_tensor(tensor), tf.convert_to_tensor(mask)
    require_rank(mask, 1)
    shape, start = dims(tensor), axis or 0
    stop = start + len(dims(mask))
    if differ(shape[start:stop], dims(mask)):
        mismatch("needs a mask that matches from axis {} on, but {} and {}", start, tensor, mask)
    return make(tensor, [*shape[:start], some_int(), *shape[stop:]])


def _picked_shape(shape, indices, batch_dims=0):
    """The last axis of the indices holds coordinates."""
    indices = tf.convert_to_tensor(indices)
    require_rank(indices, batch_dims + 1)
    used = batch_dims + size(indices, -1)
    if used > len(shape):
        mismatch("indexes {} axes of {}, because {}", used, shape, indices)
    if differ(shape[:batch_dims], dims(indices)[:batch_dims]):
        mismatch("needs the first `batch_dims` sizes of {} in the indices, but {}", shape, indices)
    return (*dims(indices)[:-1], *shape[used:])


def gather_nd(params, indices, batch_dims=0):
    require_dtype(indices, "integers")
    require_rank(params, 1)
    return make(tf.convert_to_tensor(params), _picked_shape(dims(params), indices, batch_dims))


def scatter_nd(indices, updates, shape):
    updates = tf.convert_to_tensor(updates)
    result = make(updates, shape)
    require_dtype(indices, "int32 or int64")
    # A flat list of indices may also be one index for each update.
    is_flat = len(dims(indices)) == 1 and fits(dims(updates), dims(indices) + dims(result)[1:])
    if not is_flat and differ(dims(updates), _picked_shape(dims(result), indices)):
        mismatch("needs updates of {}, but {}", _picked_shape(dims(result), indices), updates)
    if surely(0 in dims(result)) and surely(0 not in dims(indices)):
        mismatch("cannot put anything into {}, which is empty", dims(result))
    return result


def tensor_scatter_nd_update(tensor, indices, updates):
    tensor = tf.convert_to_tensor(tensor)
    return scatter_nd(indices, beside(updates, tensor), dims(tensor))


tensor_scatter_nd_add = tensor_scatter_nd_sub = tensor_scatter_nd_update
tensor_scatter_nd_max = tensor_scatter_nd_min = tensor_scatter_nd_update
