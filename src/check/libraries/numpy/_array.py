"""Those methods of an array that are not also functions of the module."""

import math

import numpy as np
from _checker import some_float, unmodelled
from _tensors import become, in_place, item, make, require_rank, sizes_of


def _set_shape(array, shape):
    become(array, array.reshape(shape))


def _set_dtype(array, dtype):
    become(array, unmodelled())


def shape(a):
    return np.asarray(a).shape


def ndim(a):
    return np.asarray(a).ndim


def size(a, axis=None):
    return math.prod(shape(a)) if axis is None else shape(a)[axis]


def dtype(dtype):
    return np.empty(0, dtype).dtype


class finfo:
    def __init__(self, dtype):
        self.min = self.max = self.eps = self.tiny = np.asarray(some_float(), dtype)


class ndarray:
    def __new__(cls, shape, dtype=None):
        return np.empty(shape, dtype) if cls is ndarray else unmodelled()

    T = property(np.transpose)
    real = property(np.real)
    imag = property(np.imag)
    size = property(size)
    itemsize = property(lambda self: self.dtype.itemsize)
    nbytes = property(lambda self: self.size * self.itemsize)

    @property
    def mT(self):
        require_rank(self, 2)
        return self.swapaxes(-1, -2)

    def flatten(self, order="C"):
        return np.ravel(self)

    def item(self, *index):
        return item(self[index]) if len(index) > 1 else item(self, *index)

    def tolist(self):
        return item(self) if self.ndim == 0 else [row.tolist() for row in self]

    def fill(self, value):
        in_place(self)

    def flush(self):
        """A memmap has it, and we don't tell one from an array."""
        in_place(self)

    def sort(self, axis=-1):
        in_place(self, np.sort(self, axis))

    def resize(self, *new_shape, refcheck=True):
        become(self, make(self, sizes_of(*new_shape)))

    def __abs__(self):
        return np.abs(self)
