"""Making arrays."""

import numpy as np
from _tensors import make


def full(shape, fill_value, dtype=None, order="C"):
    return make(np.broadcast_to(fill_value, shape), dtype=dtype)


def zeros_like(a, dtype=None, order="K", subok=True, shape=None):
    return make(np.asarray(a), shape, dtype)


ones_like = empty_like = zeros_like


def full_like(a, fill_value, dtype=None, order="K", subok=True, shape=None):
    return zeros_like(a, dtype, shape=shape)


def linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None, axis=0):
    step = np.add(start, stop) * 1.0
    points = np.moveaxis(make(step, [num, *step.shape], dtype), 0, axis)
    return (points, make(step)) if retstep else points


def logspace(start, stop, num=50, endpoint=True, base=10.0, dtype=None):
    return linspace(start, stop, num, dtype=dtype)


def eye(N, M=None, k=0, dtype=None):
    return np.empty([N, N if M is None else M], dtype)


def identity(n, dtype=None):
    return eye(n, dtype=dtype)


def tri(N, M=None, k=0, dtype=None):
    return eye(max(N, 0), M, dtype=dtype)


def meshgrid(*xi, indexing="xy"):
    shape = [np.size(each) for each in xi]
    if indexing == "xy" and len(shape) > 1:
        shape[0], shape[1] = shape[1], shape[0]
    return tuple(make(np.asarray(each), shape) for each in xi)


def indices(dimensions, dtype=int):
    return np.empty([len(dimensions), *dimensions], dtype)


def _scalar_of(dtype, value=0):
    return np.astype(value, dtype)
