"""`tf.linalg`."""

import tensorflow as tf
from _arrays import contract
from _checker import surely
from _tensors import (
    differ,
    dims,
    invalid,
    make,
    mismatch,
    require_dtype,
    require_rank,
    size,
)
from tensorflow._tensor import beside

l2_normalize = tf.math.l2_normalize


def _matrices(x):
    x = tf.convert_to_tensor(x)
    require_rank(x, 2)
    return x


def norm(tensor, ord="euclidean", axis=None, keepdims=None):
    if isinstance(axis, (list, tuple)) and len(axis) != 2:
        invalid("takes one axis as a number, or two as a tuple")
    if ord in (1, float("inf")):
        return tf.reduce_sum(tf.abs(tensor), axis, keepdims)
    require_dtype(tensor, "floats or complex numbers")
    return tf.reduce_sum(tensor, axis, keepdims)


def tensordot(a, b, axes):
    a = tf.convert_to_tensor(a)
    require_dtype(a, "floats, complex numbers, int32 or int64")
    return contract(a, beside(tf.identity(b), a), axes, ones_stretch=False)


def matvec(a, b, transpose_a=False, adjoint_a=False):
    require_rank(b, 1)
    return tf.matmul(a, tf.expand_dims(b, -1), transpose_a or adjoint_a)[..., 0]


def band_part(input, num_lower, num_upper):
    input = _matrices(input)
    if surely(num_lower > size(input, -2)) or surely(num_upper > size(input, -1)):
        mismatch("cannot keep more diagonals than there are, and {}", input)
    return make(input)


def matrix_transpose(a, name=None, conjugate=False):
    *batch, rows, columns = dims(_matrices(a))
    return make(_matrices(a), [*batch, columns, rows])


adjoint = matrix_transpose


def diag(diagonal):
    diagonal = tf.convert_to_tensor(diagonal)
    return make(diagonal, [*dims(diagonal), size(diagonal, -1)])


def diag_part(input):
    *batch, rows, columns = dims(_matrices(input))
    return make(_matrices(input), [*batch, min(rows, columns)])


def trace(x):
    return tf.reduce_sum(diag_part(x), -1)


def inv(input, adjoint=False):
    input = _matrices(input)
    require_dtype(input, "floats or complex numbers")
    if differ(size(input, -1), size(input, -2)):
        mismatch("needs square matrices, but {}", input)
    return make(input)


def cholesky(input):
    return inv(input)


expm = cholesky


def det(input):
    return inv(input)[..., 0, 0]


def solve(matrix, rhs, adjoint=False):
    return tf.matmul(inv(matrix), rhs)


def svd(tensor, full_matrices=False, compute_uv=True):
    """Unlike NumPy's, it gives s first, and v without transposing it."""
    *batch, rows, columns = dims(_matrices(tensor))
    s = tf.abs(diag_part(tensor))
    widths = (rows, columns) if full_matrices else (size(s, -1),) * 2
    u, v = [make(_matrices(tensor), [*batch, *each]) for each in zip((rows, columns), widths)]
    return (s, u, v) if compute_uv else s


def eigh(tensor):
    return diag_part(inv(tensor)), inv(tensor)


def pinv(a, rcond=None):
    return matrix_transpose(a)
