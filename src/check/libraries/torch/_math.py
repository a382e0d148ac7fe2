"""Elementwise functions with more than two operands, or with rules of their own."""

import torch
from _checker import some_bool, unmodelled
from _tensors import (
    broadcast,
    differ,
    invalid,
    make,
    mismatch,
    require_dtype,
    require_rank,
    select,
    size,
)

arcsin = arccos = arctan = arctanh = torch.atan
arctan2 = torch.atan2


def clamp(input, min=None, max=None):
    if min is None and max is None:
        invalid("needs `min` or `max`")
    require_dtype(input, "real numbers or bool")
    return broadcast(input, min, max)


clip = clamp


def clamp_min(input, min):
    return broadcast(input, min)


def clamp_max(input, max):
    return broadcast(input, max)


def logit(input, eps=None):
    return torch.log(input)


def lerp(input, end, weight):
    require_dtype(input, "floats or complex numbers")
    require_dtype(end, input)
    if isinstance(weight, torch.Tensor) and weight.ndim > 0:
        require_dtype(weight, input)
    return broadcast(input, end, weight).to(input.dtype)


def addcmul(input, tensor1, tensor2, *, value=1):
    return broadcast(input, tensor1, tensor2)


addcdiv = addcmul


def where(condition, input=None, other=None):
    if input is None:
        return torch.nonzero(condition, as_tuple=True)
    if condition.dtype != torch.uint8:
        require_dtype(condition, "bool")
    return select(condition, input, other)


def masked_fill(input, mask, value):
    require_dtype(mask, "bool")
    if isinstance(value, torch.Tensor):
        require_rank(value, 0, 0)
    return broadcast(input, mask)


def equal(input, other):
    return some_bool()


def allclose(input, other, rtol=1e-5, atol=1e-8, equal_nan=False):
    broadcast(input, other)
    return some_bool()


def isin(elements, test_elements, *, assume_unique=False, invert=False):
    return make(elements, dtype=torch.bool)


def bucketize(input, boundaries, *, out_int32=False, right=False):
    require_rank(boundaries, 1, 1)
    require_dtype(input, "real numbers or bool")
    return make(input, dtype=torch.int32 if out_int32 else torch.int64)


def searchsorted(sorted_sequence, input, *, right=False, side=None):
    return torch.as_tensor(input).long()


def _complex_of(dtype):
    if dtype == torch.bfloat16:
        invalid("cannot make complex numbers of bfloat16")
    if dtype == torch.float16:
        return unmodelled()
    return torch.complex128 if dtype == torch.float64 else torch.complex64


def complex(real, imag):
    require_dtype(real, "floats")
    require_dtype(imag, real)
    return broadcast(real, imag).to(_complex_of(real.dtype))


def polar(abs, angle):
    return complex(abs, angle)


def view_as_real(input):
    require_dtype(input, "complex numbers")
    return make(input.real, [*input.shape, 2])


def view_as_complex(input):
    require_dtype(input, "floats")
    if differ(size(input, -1), 2):
        mismatch("needs a last axis of 2, but {}", input)
    return make(input, input.shape[:-1], _complex_of(input.dtype))
