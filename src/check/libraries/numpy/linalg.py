"""`np.linalg`."""

import numpy as np
from _checker import named_tuple
from _tensors import differ, invalid, make, mismatch, require_rank, size, sizes_of


def _matrices(a):
    a = np.asarray(a)
    require_rank(a, 2)
    if a.dtype == np.float16:
        invalid("does not take float16, but {}", a)
    return a * 1.0


def inv(a):
    a = _matrices(a)
    if differ(size(a, -1), size(a, -2)):
        mismatch("needs square matrices, but {}", a)
    return a


cholesky = inv


def matrix_power(a, n):
    a = np.asarray(a)
    require_rank(a, 2)
    if differ(size(a, -1), size(a, -2)):
        mismatch("needs square matrices, but {}", a)
    return inv(a) if n < 0 else make(a)


def pinv(a, rcond=None):
    return make(_matrices(a).mT)


def det(a):
    return make(inv(a), np.shape(a)[:-2])


def solve(a, b):
    return inv(a) @ (np.asarray(b) * 1.0)


def eigvalsh(a, UPLO="L"):
    return make(inv(a).real, np.shape(a)[:-1])


def eigh(a, UPLO="L"):
    return named_tuple(None, ["eigenvalues", "eigenvectors"], [eigvalsh(a), inv(a)])


def svd(a, full_matrices=True, compute_uv=True):
    a = _matrices(a)
    *batch, rows, columns = a.shape
    rank = min(rows, columns)
    values = make(a.real, [*batch, rank])
    left = make(a, [*batch, rows, rows if full_matrices else rank])
    right = make(a, [*batch, columns if full_matrices else rank, columns])
    return named_tuple(None, ["U", "S", "Vh"], [left, values, right]) if compute_uv else values


def norm(x, ord=None, axis=None, keepdims=False):
    x = np.asarray(x)
    count = x.ndim if axis is None else len(sizes_of(axis))
    if (ord is not None or axis is not None) and count not in (1, 2):
        mismatch("takes the norm of vectors or of matrices, not along {} axes: {}", count, x)
    if ord is not None and count == 2:
        return np.sum(_matrices(x).real if ord == 2 else (x * 1.0).real, axis, keepdims=keepdims)
    return np.sum(np.square((x * 1.0).real), axis, keepdims=keepdims)
