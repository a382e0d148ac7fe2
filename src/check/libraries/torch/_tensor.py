"""Those methods of a tensor that are not also functions of the module."""

import torch
from _checker import some_bool, some_int, some_text, surely, unmodelled
from _devices import device_type, needs_gradient
from _tensors import (
    become,
    differ,
    in_place,
    item,
    make,
    mismatch,
    require_gradient,
    require_rank,
    select,
    size,
    sizes_of,
)
from torch._creation import _dtype_of, _of_dtype, _TensorType


def _in_place(tensor, name):
    method = getattr(tensor, name, None)
    if name in ("squeeze", "unsqueeze", "transpose", "t"):
        return lambda *args, **kwargs: become(tensor, method(*args, **kwargs))
    return lambda *args, **kwargs: in_place(tensor, method and method(*args, **kwargs))


def _set_data(tensor, value):
    # Finding all that hold a weight is slow, and an update leaves its type alone.
    is_alike = surely(tensor.shape == value.shape and tensor.dtype == value.dtype)
    if not (is_alike and tensor.requires_grad and surely(tensor.device == value.device)):
        become(tensor, value)


def _set_requires_grad(tensor, value):
    tensor.requires_grad_(value)


def _test_for_device(type):
    return property(lambda tensor: device_type(tensor) == type)


def is_tensor(obj):
    return isinstance(obj, Tensor)


def is_floating_point(input):
    return input.dtype.is_floating_point


def is_complex(input):
    return input.dtype.is_complex


class Tensor:
    def __new__(cls, *sizes):
        return _of_dtype(torch.get_default_dtype(), sizes) if cls is Tensor else unmodelled()

    data = grad = property(torch.detach)
    real = property(torch.real)
    imag = property(torch.imag)
    device = property(lambda self: torch.device(self))
    is_cpu, is_cuda, is_mps, is_xpu = map(_test_for_device, ("cpu", "cuda", "mps", "xpu"))
    requires_grad = property(needs_gradient)
    is_leaf = is_sparse = property(lambda self: some_bool())

    @property
    def T(self):
        return self.permute(list(reversed(range(self.ndim))))

    @property
    def mT(self):
        if self.ndim == 1:
            mismatch("needs a matrix, but {}", self)
        return self.transpose(-2, -1) if self.ndim > 0 else self

    def dim(self):
        return self.ndim

    ndimension = dim

    def nelement(self):
        return self.numel()

    def element_size(self):
        return self.dtype.itemsize

    def is_contiguous(self, memory_format=None):
        return some_bool()

    def get_device(self):
        return some_int()

    def tolist(self):
        return item(self) if self.ndim == 0 else [row.tolist() for row in self]

    def type(self, dtype=None):
        if isinstance(dtype, str):
            return unmodelled()
        if dtype is None:
            return some_text()
        # A type of tensor names a device too.
        if surely(isinstance(dtype, _TensorType)):
            return self.to(dtype._device_name, dtype=dtype.dtype)
        return self.to(some_text() if surely(dtype is Tensor) else None, dtype=_dtype_of(dtype))

    def backward(self, gradient=None, retain_graph=None, create_graph=False, inputs=None):
        if gradient is None and differ(self.numel(), 1):
            mismatch("needs a scalar, but {}", self, help="Take its mean or its sum first.")
        require_gradient(self)
        torch.nn._hooks.run_gradient_hooks()

    def register_hook(self, hook):
        return torch.nn._hooks.add_gradient_hook(self, hook)

    def detach_(self):
        return self.requires_grad_(False)

    def retain_grad(self):
        pass

    def to_sparse(self, sparse_dim=None):
        return make(self)

    to_sparse_coo = to_sparse_csr = to_sparse_csc = coalesce = to_sparse

    def to_dense(self):
        return self

    def new(self, *sizes):
        return _of_dtype(self.dtype, sizes)

    def new_zeros(self, *sizes, size=None, dtype=None):
        return torch.empty(sizes_of(*sizes) if size is None else size, dtype=dtype or self.dtype)

    new_ones = new_empty = new_zeros

    def new_full(self, size, fill_value, *, dtype=None):
        return torch.empty(size, dtype=dtype or self.dtype)

    def new_tensor(self, data, *, dtype=None):
        return torch.tensor(data, dtype=dtype or self.dtype)

    def view_as(self, other):
        return self.view(other.shape)

    def reshape_as(self, other):
        return self.reshape(other.shape)

    def expand_as(self, other):
        return self.expand(other.shape)

    def repeat(self, *repeats):
        repeats = sizes_of(*repeats)
        if len(repeats) < self.ndim:
            mismatch("needs a count for each axis, but gets {}, and {}", repeats, self)
        return torch.tile(self, repeats)

    def tile(self, *repeats, dims=None):
        return torch.tile(self, sizes_of(*repeats) if dims is None else dims)

    def flip(self, *axes, dims=None):
        return torch.flip(self, sizes_of(*axes) if dims is None else dims)

    def split(self, split_size, dim=0):
        return torch.split(self, split_size, dim)

    def unfold(self, dimension, size, step):
        return torch._windows(self, dimension, size, step)

    def where(self, condition, other):
        return select(condition, self, other)

    def copy_(self, src):
        if isinstance(src, Tensor):
            src.expand(self.shape)
        return in_place(self)

    def fill_(self, value):
        if isinstance(value, Tensor):
            require_rank(value, 0, 0)
        return in_place(self)

    def uniform_(self, *args, **kwargs):
        return in_place(self, torch.rand_like(self))

    normal_ = exponential_ = uniform_

    def bernoulli_(self, p=0.5):
        return in_place(self)

    def resize_(self, *sizes):
        return become(self, make(self, sizes_of(*sizes)))

    def resize_as_(self, other):
        return self.resize_(other.shape)

    def set_(self, *args, **kwargs):
        return become(self, unmodelled())

    as_strided_ = set_

    def __abs__(self):
        return self.abs()

    def __len__(self):
        return size(self, 0)
