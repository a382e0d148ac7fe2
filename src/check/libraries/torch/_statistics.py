"""Reductions with rules of their own, and functions that run along an axis."""

import torch
from _checker import named_tuple, some_int
from _tensors import axis_of, make, mismatch, require_dtype, require_rank, resized, size


def _with_indices(values):
    return named_tuple(None, ["values", "indices"], [values, values.long()])


def max(input, dim=None, keepdim=False, *, other=None):
    if other is not None or isinstance(dim, torch.Tensor):
        return torch.maximum(input, dim if other is None else other)
    return torch.amax(input) if dim is None else _with_indices(torch.amax(input, dim, keepdim))


min = max


def median(input, dim=None, keepdim=False):
    require_dtype(input, "real numbers")
    return make(input, []) if dim is None else max(input, dim, keepdim)


def mode(input, dim=-1, keepdim=False):
    return max(input, dim, keepdim)


def kthvalue(input, k, dim=-1, keepdim=False):
    return max(input, dim, keepdim)


def var_mean(input, dim=None, unbiased=True, keepdim=False, *, correction=None):
    return torch.var(input, dim, keepdim=keepdim), torch.mean(input, dim, keepdim)


std_mean = var_mean


def logsumexp(input, dim, keepdim=False):
    return torch.sum(torch.exp(input), dim, keepdim)


def count_nonzero(input, dim=None):
    return torch.sum(input != 0, dim)


def norm(input, p="fro", dim=None, keepdim=False, out=None, dtype=None):
    require_dtype(input, "floats or complex numbers")
    return torch.sum(torch.square(input.real), dim, keepdim, dtype=dtype)


def quantile(input, q, dim=None, keepdim=False, *, interpolation="linear"):
    each = torch.mean(input, dim, keepdim)
    return make(each, [*torch.as_tensor(q).shape, *each.shape])


def cumsum(input, dim, *, dtype=None):
    axis_of(input, dim)
    return make(input, dtype=dtype or torch.sum(input).dtype)


cumprod = cumsum


def cummax(input, dim):
    return sort(input, dim)


cummin = cummax


def softmax(input, dim, dtype=None):
    axis_of(input, dim)
    require_dtype(input if dtype is None else input.to(dtype), "floats")
    return make(input, dtype=dtype)


log_softmax = logcumsumexp = softmax


def sort(input, dim=-1, descending=False):
    axis_of(input, dim)
    require_dtype(input, "real numbers or bool")
    return _with_indices(make(input))


def argsort(input, dim=-1, descending=False):
    return sort(input, dim)[1]


def topk(input, k, dim=-1, largest=True, sorted=True):
    require_dtype(input, "real numbers")
    axis_of(input, dim)
    if k > (1 if input.ndim == 0 else size(input, dim)):
        mismatch("cannot take {} along axis {}: {}", k, dim, input)
    return _with_indices(make(input) if input.ndim == 0 else resized(input, dim, k))


def diff(input, n=1, dim=-1, prepend=None, append=None):
    require_rank(input, 1)
    whole = torch.cat([each for each in (prepend, input, append) if each is not None], dim)
    axis_of(input, dim)
    return whole[(slice(None),) * axis_of(whole, dim) + (slice(n, None),)]


def trapezoid(y, x=None, *, dx=None, dim=-1):
    require_rank(y, 1)
    if y.dtype == torch.bool:
        require_dtype(y, "numbers")
    return torch.sum(y * 0.5, dim)


def bincount(input, weights=None, minlength=0):
    return make(input, [some_int()], torch.int64 if weights is None else weights.dtype)


def unique(input, sorted=True, return_inverse=False, return_counts=False, dim=None):
    if dim is not None:
        values = resized(input, dim, some_int())
    else:
        values = make(input, [input.numel() if input.numel() <= 1 else some_int()])
    inverse = make(input, None if dim is None else [size(input, dim)], torch.int64)
    counts = make(input, [some_int()], torch.int64)
    extras = [inverse] * return_inverse + [counts] * return_counts
    return (values, *extras) if extras else values
