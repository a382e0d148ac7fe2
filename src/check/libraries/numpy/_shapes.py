"""Rearranging, joining, splitting and picking."""

import numpy as np
from _arrays import cut_into_pieces, diagonal_length, order_after_move, tiled
from _checker import some_int, unmodelled
from _tensors import (
    axis_of,
    broadcast,
    differ,
    invalid,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    sizes_of,
)
from _tensors import size as size_along
from numpy._math import _along


def ravel(a, order="C"):
    return np.reshape(a, [np.size(a)])


def atleast_1d(a):
    return ravel(a) if np.ndim(a) == 0 else np.asarray(a)


def atleast_2d(a):
    return atleast_1d(a)[None] if np.ndim(a) < 2 else np.asarray(a)


def atleast_3d(a):
    return atleast_2d(a)[:, :, None] if np.ndim(a) < 3 else np.asarray(a)


def moveaxis(a, source, destination):
    a = np.asarray(a)
    return a.transpose(order_after_move(a, source, destination))


def hstack(tup, *, dtype=None):
    arrays = [atleast_1d(each) for each in tup]
    return np.concatenate(arrays, 0 if arrays[0].ndim == 1 else 1, dtype=dtype)


def vstack(tup, *, dtype=None):
    return np.concatenate([atleast_2d(each) for each in tup], dtype=dtype)


def dstack(tup):
    return np.concatenate([atleast_3d(each) for each in tup], 2)


def column_stack(tup):
    return np.concatenate([ravel(x)[:, None] if np.ndim(x) < 2 else x for x in tup], 1)


class _Joiner:
    def __init__(self, join):
        self.join = join

    def __getitem__(self, items):
        items = items if isinstance(items, tuple) else (items,)
        if any(isinstance(each, (slice, str, int, float)) for each in items):
            return unmodelled()
        return self.join(items)


c_ = _Joiner(
    lambda items: np.concatenate(
        [x[:, None] if x.ndim == 1 else x for x in map(np.asarray, items)], -1
    )
)
r_ = _Joiner(lambda items: np.concatenate([atleast_1d(each) for each in items]))


def append(arr, values, axis=None):
    return np.concatenate([arr, values], axis)


def insert(arr, obj, values, axis=None):
    arr, axis = _along(arr, axis) if np.ndim(arr) > 0 or axis is None else (arr, axis_of(arr, axis))
    length = size_along(arr, axis)
    if np.ndim(obj) > 0:
        return resized(arr, axis, length + np.size(obj))
    if obj > length or obj < -length:
        mismatch("cannot insert at {}: {}", obj, arr)
    values = np.asarray(values)
    values = np.moveaxis(
        values.reshape([1] * (arr.ndim - values.ndim) + list(values.shape)), 0, axis
    )
    count = size_along(values, axis)
    resized(arr, axis, count)[...] = values
    return resized(arr, axis, length + count)


def delete(arr, obj, axis=None):
    arr, axis = _along(arr, axis)
    return resized(arr, axis, size_along(arr, axis) - 1 if isinstance(obj, int) else some_int())


def array_split(ary, indices_or_sections, axis=0):
    return list(cut_into_pieces(np.asarray(ary), indices_or_sections, axis))


def split(ary, indices_or_sections, axis=0):
    count, whole = indices_or_sections, size_along(np.asarray(ary), axis)
    if isinstance(count, int) and differ(whole // count * count, whole):
        mismatch("cannot make {} equal pieces along axis {}: {}", count, axis, ary)
    return array_split(ary, count, axis)


def repeat(a, repeats, axis=None):
    a, axis = _along(a, axis)
    counts, length = sizes_of(ravel(repeats)), size_along(a, axis)
    if len(counts) != 1 and differ(len(counts), length):
        mismatch("has {} counts for {} items: {}", len(counts), length, a)
    return resized(a, axis, length * counts[0] if len(counts) == 1 else sum(counts))


def tile(A, reps):
    return tiled(np.asarray(A), reps)


def pad(array, pad_width, mode="constant", **options):
    array, widths = np.asarray(array), np.asarray(pad_width)
    require_dtype(widths, "integers")
    if widths.size > 2 or widths.shape == (2, 1):
        np.broadcast_to(widths, [array.ndim, 2])
    flat = sizes_of(ravel(widths))
    for axis in range(array.ndim):
        row = axis if widths.ndim == 2 and len(widths) > 1 else 0
        columns = 1 if widths.ndim == 0 else widths.shape[-1]
        added = flat[row * columns] + flat[row * columns + columns - 1]
        if mode != "constant" and size_along(array, axis) == 0 and added > 0:
            mismatch("cannot extend an empty axis in this mode: {}", array)
        array = resized(array, axis, size_along(array, axis) + added)
    return make(array)


def flip(m, axis=None):
    return make(np.asarray(m))


fliplr = flipud = flip


def roll(a, shift, axis=None):
    return make(np.asarray(a))


def rot90(m, k=1, axes=(0, 1)):
    return make(np.swapaxes(m, *axes) if k % 2 == 1 else np.asarray(m))


def diag(v, k=0):
    v = np.asarray(v)
    require_rank(v, 1, 2)
    return make(v, [len(v) + abs(k)] * 2 if v.ndim == 1 else [diagonal_length(*v.shape, k)])


def diagonal(a, offset=0):
    rows, columns, *rest = np.shape(a)
    return make(np.asarray(a), [*rest, diagonal_length(rows, columns, offset)])


def fill_diagonal(a, val, wrap=False):
    a[...] = 0


def tril(m, k=0):
    m = np.asarray(m)
    require_rank(m, 1)
    return make(m, [len(m)] * 2 if m.ndim == 1 else None)


triu = tril


def take(a, indices, axis=None, *, mode="raise"):
    a, axis = _along(a, axis)
    indices = np.asarray(indices)
    indices = indices.astype(int) if indices.dtype == np.bool or mode != "raise" else indices
    return a[(slice(None),) * axis + (indices if mode == "raise" else make(indices),)]


def take_along_axis(arr, indices, axis=-1):
    require_dtype(indices, "integers")
    arr = ravel(arr) if axis is None else arr
    if indices.ndim != arr.ndim:
        invalid("needs indices of the same rank, but {} and {}", arr, indices)
    result = broadcast(resized(arr, axis or 0, 1), indices).astype(arr.dtype)
    if size_along(arr, axis or 0) == 0 and result.size > 0:
        mismatch("has nothing to pick: {}", arr)
    return result
