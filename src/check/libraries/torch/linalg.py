"""`torch.linalg`."""

import torch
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


def eigh(A, UPLO="L"):
    return make(A.real, A.shape[:-1]), inv(A)
