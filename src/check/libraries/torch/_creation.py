"""Making tensors."""

import torch
from _checker import some_int, unmodelled
from _tensors import (
    broadcast,
    invalid,
    is_shape,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    scrambled,
    size,
    sizes_of,
    with_classes,
)

Size = tuple


def full(size, fill_value, *, dtype=None):
    return torch.empty(size, dtype=dtype or torch.tensor(fill_value).dtype)


def zeros_like(input, *, dtype=None, layout=None, memory_format=None):
    return make(input, dtype=dtype)


ones_like = empty_like = zeros_like


def full_like(input, fill_value, *, dtype=None):
    return make(input, dtype=dtype)


def randn_like(input, *, dtype=None, memory_format=None):
    result = make(input, dtype=dtype)
    require_dtype(result if dtype else input, "floats or complex numbers")
    return result


rand_like = randn_like


def randint_like(input, low=0, high=None, *, dtype=None):
    return make(input, dtype=dtype)


def sparse_coo_tensor(indices, values, size=None, *, dtype=None, is_coalesced=None):
    values = torch.as_tensor(values, dtype=dtype)
    if size is None:
        size = [*[some_int()] * len(indices), *values.shape[1:]]
    return make(values, size)


def linspace(start, end, steps, *, dtype=None):
    return torch.empty([steps], dtype=dtype)


def logspace(start, end, steps, base=10.0, *, dtype=None):
    return torch.empty([steps], dtype=dtype)


def eye(n, m=None, *, dtype=None):
    return torch.empty([n, n if m is None else m], dtype=dtype)


def randint(*bounds, low=0, high=None, size=None, dtype=None):
    shape = bounds[-1] if size is None else size
    if isinstance(shape, int):
        invalid("takes its shape as a tuple, such as ({},)", shape)
    result = torch.empty(shape, dtype=dtype or torch.int64)
    require_dtype(result, "real numbers or bool")
    ends = (low, *(bounds[:-1] if size is None else bounds), *(() if high is None else (high,)))
    return with_classes(result, *ends[-2:])


def randperm(n, *, dtype=None):
    return torch.empty([n], dtype=dtype or torch.int64)


def normal(mean=0.0, std=1.0, size=None, *, dtype=None):
    return broadcast(mean, std) if size is None else torch.empty(size, dtype=dtype)


def bernoulli(input, p=None):
    return make(input)


def poisson(input):
    return make(input)


def multinomial(input, num_samples, replacement=False):
    require_dtype(input, "floats")
    require_rank(input, 1, 2)
    if size(input, -1) < (1 if replacement else num_samples):
        mismatch("cannot draw {} samples: {}", num_samples, input)
    return resized(input, -1, num_samples).long()


def hann_window(window_length, periodic=True, *, dtype=None):
    return torch.empty([window_length], dtype=dtype)


hamming_window = hann_window


def meshgrid(*tensors, indexing=None):
    tensors = tensors if isinstance(tensors[0], torch.Tensor) else tensors[0]
    for each in tensors:
        require_rank(each, 0, 1)
        require_dtype(each, tensors[0])
    shape = [each.numel() for each in tensors]
    if indexing == "xy" and len(shape) > 1:
        shape[0], shape[1] = shape[1], shape[0]
    return tuple(scrambled(make(each, shape)) for each in tensors)


def _of_dtype(dtype, arguments):
    """As `torch.FloatTensor` does, which takes either sizes or values."""
    if len(arguments) == 0:
        return torch.empty(0, dtype=dtype)
    if len(arguments) > 1 or isinstance(arguments[0], int) or is_shape(arguments[0]):
        return torch.empty(sizes_of(*arguments), dtype=dtype)
    if isinstance(arguments[0], float):
        invalid("takes sizes, or a list of values, but not one float", help="Use torch.tensor.")
    # A plain tuple stands for values, but this may be a part of a shape.
    if isinstance(arguments[0], tuple) and all(isinstance(each, int) for each in arguments[0]):
        return unmodelled()
    return torch.tensor(arguments[0], dtype=dtype)


class _TensorType:
    def __init__(self, dtype, device="cpu"):
        self.dtype, self._device_name = dtype, device

    def __call__(self, *arguments):
        return _of_dtype(self.dtype, arguments).to(self._device_name)


def _dtype_of(kind):
    if kind is torch.Tensor:
        return torch.get_default_dtype()
    return kind.dtype if isinstance(kind, _TensorType) else kind


FloatTensor = _TensorType(torch.float32)
DoubleTensor = _TensorType(torch.float64)
HalfTensor = _TensorType(torch.float16)
LongTensor = _TensorType(torch.int64)
IntTensor = _TensorType(torch.int32)
ByteTensor = _TensorType(torch.uint8)
BoolTensor = _TensorType(torch.bool)
