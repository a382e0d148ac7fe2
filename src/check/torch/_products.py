"""Products, besides `matmul` and `einsum`."""

import torch
from _tensors import (
    axis_of,
    broadcast,
    differ,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    size,
    sizes_of,
)

spmm = torch.mm


def dot(input, tensor):
    require_rank(input, 1, 1)
    require_rank(tensor, 1, 1)
    return torch.matmul(input, tensor)


def mv(input, vec):
    require_rank(input, 2, 2)
    require_rank(vec, 1, 1)
    return torch.matmul(input, vec)


def outer(input, vec2):
    require_rank(input, 1, 1)
    require_rank(vec2, 1, 1)
    return input[:, None] * vec2


ger = outer


def _add_product(input, product):
    require_dtype(input, product)
    input.expand(product.shape)
    return product


def addmm(input, mat1, mat2, *, beta=1, alpha=1):
    return _add_product(input, torch.mm(mat1, mat2))


def baddbmm(input, batch1, batch2, *, beta=1, alpha=1):
    return _add_product(input, torch.bmm(batch1, batch2))


def cdist(x1, x2, p=2.0, compute_mode=None):
    require_rank(x1, 2)
    require_rank(x2, 2)
    require_dtype(x1, "floats")
    require_dtype(x2, x1)
    if differ(size(x1, -1), size(x2, -1)):
        mismatch("needs points of one length, but {} and {}", x1, x2)
    return torch.matmul(x1, x2.mT)


def cross(input, other, dim=None):
    return broadcast(input, other)


def tensordot(a, b, dims=2):
    return _contract(a, b, dims).to(a.dtype)


def _contract(a, b, axes):
    left, right = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    left = [axis_of(a, each) for each in sizes_of(left)]
    right = [axis_of(b, each) for each in sizes_of(right)]
    for i, j in zip(left, right):
        if size(a, i) != 1 and size(b, j) != 1 and differ(size(a, i), size(b, j)):
            mismatch("sums axis {} with axis {}, but {} and {}", i, j, a, b)
    kept = [length for axis, length in enumerate(a.shape) if axis not in left]
    return make(a, kept + [length for axis, length in enumerate(b.shape) if axis not in right])


def inverse(input):
    require_rank(input, 2)
    if differ(size(input, -1), size(input, -2)):
        mismatch("needs square matrices, but {}", input)
    return resized(input.mT, -1, size(input, -1)).mT


def det(input):
    return make(inverse(input), input.shape[:-2])


logdet = det


def cosine_similarity(x1, x2, dim=1, eps=1e-8):
    both = broadcast(x1, x2)
    require_dtype(both, "floats")
    return torch.sum(both, dim)
