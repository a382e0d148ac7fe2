"""Rearranging, repeating and splitting."""

import math

import torch
from _arrays import cut_into_pieces, diagonal_length, order_after_move, tiled
from _checker import is_plain, some_int, surely
from _tensors import (
    axis_of,
    broadcast,
    differ,
    invalid,
    make,
    mismatch,
    narrowed,
    require_rank,
    resized,
    scrambled,
    size,
    sizes_of,
)


def flatten(input, start_dim=0, end_dim=-1):
    first, last = axis_of(input, start_dim), axis_of(input, end_dim)
    if first > last:
        invalid("cannot start at axis {} and end at axis {}: {}", start_dim, end_dim, input)
    shape = input.shape
    return torch.reshape(
        input, [*shape[:first], math.prod(shape[first : last + 1]), *shape[last + 1 :]]
    )


def ravel(input):
    return flatten(input)


def unflatten(input, dim, sizes):
    require_rank(input, 1)
    axis, shape = axis_of(input, dim), input.shape
    if len(sizes) == 0:
        invalid("needs at least one size")
    along = make(input, [shape[axis]])
    return torch.reshape(
        input, [*shape[:axis], *torch.reshape(along, sizes).shape, *shape[axis + 1 :]]
    )


def t(input):
    require_rank(input, 0, 2)
    return torch.transpose(input, 0, -1)


def movedim(input, source, destination):
    order = order_after_move(input, source, destination)
    return input if input.ndim == 0 else torch.permute(input, order)


moveaxis = movedim


def atleast_1d(input):
    return input[None] if input.ndim == 0 else input


def atleast_2d(input):
    return atleast_1d(input)[None] if input.ndim < 2 else input


def hstack(tensors):
    tensors = [atleast_1d(each) for each in tensors]
    return torch.cat(tensors, 0 if tensors[0].ndim == 1 else 1)


def vstack(tensors):
    return torch.cat([atleast_2d(each) for each in tensors])


def column_stack(tensors):
    return torch.cat([each.reshape(-1, 1) if each.ndim < 2 else each for each in tensors], 1)


def broadcast_tensors(*tensors):
    shape = broadcast(*tensors).shape
    return tuple(each.expand(shape) for each in tensors)


def tile(input, dims):
    return tiled(input, dims).contiguous()


def repeat_interleave(input, repeats, dim=None, *, output_size=None):
    source, axis = (flatten(input), 0) if dim is None else (input, dim)
    is_uniform = not isinstance(repeats, torch.Tensor)
    return resized(source, axis, size(source, axis) * repeats if is_uniform else some_int())


def _repeated(piece, count):
    """A few pieces are each a tensor of their own, since one may be changed in place."""
    return tuple(piece() for _ in range(count)) if surely(count <= 16) else (piece(),) * count


def split(tensor, split_size_or_sections, dim=0):
    whole, wanted = size(tensor, dim), split_size_or_sections
    if isinstance(wanted, (list, tuple)):
        if differ(sum(sizes_of(wanted)), whole):
            mismatch("makes pieces of {} from a size of {}: {}", wanted, whole, tensor)
        return tuple(narrowed(tensor, dim, each) for each in wanted)
    if whole == 0:
        return (tensor,)
    if wanted <= 0:
        invalid("needs pieces of 1 or more")
    pieces = _repeated(lambda: narrowed(tensor, dim, wanted), whole // wanted)
    return pieces if whole % wanted == 0 else (*pieces, narrowed(tensor, dim, whole % wanted))


def chunk(input, chunks, dim=0):
    whole = size(input, dim)
    if chunks <= 0:
        invalid("needs 1 or more chunks")
    if is_plain(whole):
        return (input,) * chunks if whole == 0 else split(input, -(-whole // chunks), dim)
    # We assume that a named size divides evenly, so every chunk exists.
    if differ(whole // chunks * chunks, whole):
        return (narrowed(input, dim, some_int()),) * chunks
    return (narrowed(input, dim, whole // chunks),) * chunks


def tensor_split(input, indices_or_sections, dim=0):
    return cut_into_pieces(input, indices_or_sections, dim)


def select(input, dim, index):
    require_rank(input, 1)
    return input[(slice(None),) * axis_of(input, dim) + (index,)]


def unbind(input, dim=0):
    count = size(input, dim)
    return () if count == 0 else _repeated(lambda: select(input, dim, 0), count)


def narrow(input, dim, start, length):
    whole = size(input, dim)
    if start < -whole or (start + whole if start < 0 else start) + length > whole:
        mismatch("cannot take {} from position {} of axis {}: {}", length, start, dim, input)
    return narrowed(input, dim, length)


def _windows(input, dim, length, step):
    axis_of(input, dim)
    whole = 1 if input.ndim == 0 else size(input, dim)
    if length > whole:
        mismatch("has a window of {}, which does not fit: {}", length, input)
    counted = input if input.ndim == 0 else resized(input, dim, (whole - length) // step + 1)
    return scrambled(make(input, [*counted.shape, length]))


def flip(input, dims):
    axes = [axis_of(input, each) for each in sizes_of(dims)]
    if len(set(axes)) < len(axes):
        invalid("lists an axis twice")
    return make(input)


def roll(input, shifts, dims=()):
    dims = sizes_of(dims)
    if len(sizes_of(shifts)) != (len(dims) or 1):
        invalid("needs one shift for each axis")
    for each in dims if input.numel() != 0 else ():
        size(input, each)
    return make(input)


def rot90(input, k=1, dims=(0, 1)):
    return make(input.transpose(*dims) if k % 2 == 1 else input)


def tril(input, diagonal=0):
    require_rank(input, 2)
    return make(input)


triu = tril


def diagonal(input, offset=0, dim1=0, dim2=1):
    require_rank(input, 2)
    axes = axis_of(input, dim1), axis_of(input, dim2)
    rest = [length for axis, length in enumerate(input.shape) if axis not in axes]
    length = diagonal_length(size(input, dim1), size(input, dim2), offset)
    return scrambled(make(input, [*rest, length]))


def diag_embed(input, offset=0):
    side = size(input, -1) + abs(offset)
    return make(input, [*input.shape[:-1], side, side])


def diag(input, diagonal=0):
    require_rank(input, 1, 2)
    if input.ndim == 1:
        return diag_embed(input, diagonal)
    return make(input, [diagonal_length(*input.shape, diagonal)])


def trace(input):
    require_rank(input, 2, 2)
    return torch.sum(input)
