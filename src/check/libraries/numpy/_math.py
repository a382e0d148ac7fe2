"""Functions of values, with rules of their own."""

import numpy as np
from _arrays import contract
from _checker import some_bool, some_int
from _data import as_array
from _tensors import (
    axis_of,
    broadcast,
    classes_in,
    differ,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    select,
)
from _tensors import size as size_along


def round(a, decimals=0):
    a = np.asarray(a)
    if decimals != 0:
        return make(a)
    return a if np.issubdtype(a.dtype, np.integer) else np.rint(a)


around = round


class _Kind:
    def __init__(self, *prefixes):
        self.prefixes = prefixes

    def __getitem__(self, precision):
        return self


integer = _Kind("int", "uint")
floating = _Kind("float")
number = _Kind("int", "uint", "float", "complex")


def issubdtype(arg1, arg2):
    name = np.dtype(arg1).name
    return (
        name.startswith(arg2.prefixes) if isinstance(arg2, _Kind) else name == np.dtype(arg2).name
    )


def clip(a, a_min=None, a_max=None, *, min=None, max=None):
    return broadcast(np.asarray(a), a_min, a_max, min, max)


def where(condition, x=None, y=None):
    return nonzero(condition) if x is None and y is None else select(np.asarray(condition), x, y)


def allclose(a, b, rtol=1e-5, atol=1e-8, equal_nan=False):
    np.isclose(a, b)
    return some_bool()


def array_equal(a1, a2):
    return some_bool()


def isscalar(element):
    return isinstance(element, (int, float, str)) or (np.ndim(element) == 0 and some_bool())


def isin(element, test_elements, assume_unique=False, invert=False):
    return np.zeros_like(element, bool)


def interp(x, xp, fp, left=None, right=None):
    return np.zeros_like(x, float)


def digitize(x, bins, right=False):
    return np.zeros_like(x, int)


def searchsorted(a, v, side="left"):
    return np.zeros_like(v, int)


def _along(a, axis):
    """An array, flat if there is no axis, and that axis counted from 0."""
    a = np.ravel(a) if axis is None or np.ndim(a) == 0 else np.asarray(a)
    return a, axis_of(a, axis or 0)


def cumsum(a, axis=None, dtype=None):
    return make(_along(a, axis)[0], dtype=np.sum(a, dtype=dtype).dtype)


cumprod = cumsum


def sort(a, axis=-1):
    if axis is not None:
        require_rank(np.asarray(a), 1)
    return make(_along(a, axis)[0])


def argsort(a, axis=-1):
    return make(_along(a, axis)[0], dtype=int)


def argpartition(a, kth, axis=-1):
    return argsort(a, axis)


def diff(a, n=1, axis=-1):
    a = np.asarray(a)
    require_rank(a, 1)
    return resized(a, axis, max(size_along(a, axis) - n, 0))


def median(a, axis=None, *, keepdims=False):
    return np.mean(a, axis, keepdims=keepdims)


def percentile(a, q, axis=None, *, method="linear", keepdims=False):
    require_dtype(np.asarray(a), "real numbers")
    each = np.mean(
        np.max(a, axis, keepdims=keepdims) if np.size(a) == 0 else a, axis, keepdims=keepdims
    )
    return make(each, [*np.shape(q), *each.shape], float if np.ndim(q) > 0 else None)


quantile = percentile


def average(a, axis=None, weights=None, *, keepdims=False):
    plain = np.mean(a, axis, keepdims=keepdims)
    return plain if weights is None else plain * np.sum(weights)


def count_nonzero(a, axis=None, *, keepdims=False):
    return np.sum(a, axis, int, keepdims=keepdims)


def cov(m, y=None, rowvar=True, bias=False, ddof=None):
    count = 0
    for each in [m] if y is None else [m, y]:
        count += np.shape(each)[0 if rowvar else 1] if np.ndim(each) == 2 else 1
    return np.empty([] if count == 1 else [count, count])


corrcoef = cov


def _some_of(a):
    return 0 if np.size(a) == 0 else some_int()


def nonzero(a):
    require_rank(np.asarray(a), 1)
    return (np.empty([_some_of(a)], int),) * np.ndim(a)


def flatnonzero(a):
    return np.empty([_some_of(a)], int)


def argwhere(a):
    return np.empty([_some_of(a), np.ndim(a)], int)


def unique(ar, return_index=False, return_inverse=False, return_counts=False, axis=None):
    ar = as_array(ar)
    flat, along = _along(ar, axis)
    classes = classes_in(ar) if axis is None else None
    count = some_int() if classes is None else len(classes)
    values = resized(flat, along, flat.shape[along] if flat.shape[along] <= 1 else count)
    each = np.empty([values.shape[along]], int)
    inverse = np.empty(np.shape(ar) if axis is None else [flat.shape[along]], int)
    extras = [each] * return_index + [inverse] * return_inverse + [each] * return_counts
    return (values, *extras) if extras else values


def bincount(x, weights=None, minlength=0):
    x = np.asarray(x)
    require_rank(x, 1, 1)
    if x.dtype != np.bool:
        require_dtype(x, "integers")
    return np.empty([minlength if x.size == 0 else some_int()], int if weights is None else float)


def _product_dtype(a, b):
    return broadcast(np.empty(0, a.dtype), np.empty(0, b.dtype)).dtype


def dot(a, b):
    a, b = np.asarray(a), np.asarray(b)
    if a.ndim == 0 or b.ndim == 0:
        return a * b
    if b.ndim <= 2:
        return np.matmul(a, b)
    return inner(a, b.swapaxes(-1, -2))


def inner(a, b):
    a, b = np.asarray(a), np.asarray(b)
    if a.ndim == 0 or b.ndim == 0:
        return a * b
    if differ(size_along(a, -1), size_along(b, -1)):
        mismatch("has inner sizes of {} and {}", size_along(a, -1), size_along(b, -1))
    return np.empty([*a.shape[:-1], *b.shape[:-1]], _product_dtype(a, b))


def outer(a, b):
    return np.ravel(a)[:, None] * np.ravel(b)


def tensordot(a, b, axes=2):
    a, b = np.asarray(a), np.asarray(b)
    return contract(a, b, axes).astype(_product_dtype(a, b))


def trace(a):
    return np.sum(a, (0, 1))
