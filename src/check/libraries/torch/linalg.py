"""`torch.linalg`."""

import torch
from _checker import named_tuple
from _tensors import make, scrambled

inv = cholesky = torch.inverse
det = torch.det


def cross(input, other, *, dim=-1):
    return torch.cross(input, other, dim)


def norm(A, ord=None, dim=None, keepdim=False, *, dtype=None):
    return torch.norm(A, ord, dim, keepdim, dtype=dtype)


vector_norm = norm


def pinv(A, rcond=None, hermitian=False):
    return scrambled(make(A.mT))


def svd(A, full_matrices=True):
    *batch, rows, columns = A.shape
    rank = min(rows, columns)
    left = scrambled(make(A, [*batch, rows, rows if full_matrices else rank]))
    right = scrambled(make(A, [*batch, columns if full_matrices else rank, columns]))
    return named_tuple(None, ["U", "S", "Vh"], [left, make(A.real, [*batch, rank]), right])


def slogdet(A):
    return named_tuple(None, ["sign", "logabsdet"], [det(A), det(A).real])


def eigh(A, UPLO="L"):
    return make(A.real, A.shape[:-1]), inv(A)
