"""Products, besides `matmul` and `einsum`."""

import torch
from _arrays import contract
from _tensors import (
    broadcast,
    differ,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    size,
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
        mismatch("needs points of the same length, but {} and {}", x1, x2)
    return torch.matmul(x1, x2.mT)


def dist(input, other, p=2):
    return torch.norm(broadcast(input, other))


def cross(input, other, dim=None):
    return broadcast(input, other)


def tensordot(a, b, dims=2):
    return contract(a, b, dims).to(a.dtype)


def inverse(input):
    require_rank(input, 2)
    if differ(size(input, -1), size(input, -2)):
        mismatch("needs square matrices, but {}", input)
    return resized(input.mT, -1, size(input, -1)).mT


def det(input):
    return make(inverse(input), input.shape[:-2])


logdet = det
slogdet = torch.linalg.slogdet


def cosine_similarity(x1, x2, dim=1, eps=1e-8):
    both = broadcast(x1, x2)
    require_dtype(both, "floats")
    return torch.sum(both, dim)
