"""Functions that pick or place elements by a tensor of indices."""

import torch
from _checker import some_int
from _tensors import (
    axis_of,
    broadcast,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    scrambled,
)


def _require_within(index, other, free_axis=None):
    inner, outer = index.shape or (1,), other.shape or (1,)
    if len(inner) != len(outer):
        mismatch("needs an index of the same rank, but {} and {}", other, index)
    for axis, (length, most) in enumerate(zip(inner, outer)):
        if most == 0 or (axis != free_axis and length > most):
            mismatch("has an index that is too large along axis {}: {} and {}", axis, other, index)


def gather(input, dim, index, *, sparse_grad=False):
    axis = axis_of(input, dim)
    if index.numel() != 0:
        require_dtype(index, "int32 or int64")
        _require_within(index, input, axis)
    return make(index, dtype=input.dtype)


def take_along_dim(input, indices, dim):
    return broadcast(resized(input, dim, 1), indices).to(input.dtype)


def scatter(input, dim, index, src=None, *, value=None, reduce=None):
    gather(input, dim, index)
    if isinstance(src, torch.Tensor):
        require_dtype(src, input)
        if index.numel() != 0:
            _require_within(index, src)
    return make(input)


scatter_add = scatter


def scatter_reduce(input, dim, index, src, reduce, *, include_self=True):
    return scatter(input, dim, index, src)


def index_select(input, dim, index):
    require_rank(index, 0, 1)
    require_dtype(index, "int32 or int64")
    axis_of(input, dim)
    if index.numel() != 1 if input.ndim == 0 else input.size(dim) == 0 and index.numel() > 0:
        mismatch("has nothing to pick: {} and {}", input, index)
    return make(input) if input.ndim == 0 else resized(input, dim, index.numel())


def index_add(input, dim, index, source, *, alpha=1):
    index_select(input, dim, index)
    return make(input)


index_copy = index_add


def index_fill(input, dim, index, value):
    return index_add(input, dim, index, value)


def take(input, index):
    return make(index, dtype=input.dtype)


def _some_of(x):
    return 0 if x.numel() == 0 else some_int()


def masked_select(input, mask):
    require_dtype(mask, "bool")
    return make(input, [_some_of(broadcast(input, mask))])


def masked_scatter(input, mask, source):
    return torch.masked_fill(input, mask, 0)


def nonzero(input, *, as_tuple=False):
    if as_tuple:
        return (make(input, [_some_of(input)], torch.int64),) * max(input.ndim, 1)
    return scrambled(make(input, [_some_of(input), input.ndim], torch.int64))


argwhere = nonzero
