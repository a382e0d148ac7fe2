"""`torch.fft`."""

import torch
from _tensors import (
    axis_of,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    scrambled,
    size,
    sizes_of,
)
from torch._math import _complex_of


def _transform(input, lengths, axes, half=None):
    """With `half`, the complex side holds only half of the last axis: "output" or "input"."""
    require_rank(input, 1)
    if axes is None:
        axes = range(input.ndim) if lengths is None else range(-len(lengths), 0)
    axes = [axis_of(input, each) for each in sizes_of(axes)]
    if len(set(axes)) < len(axes):
        mismatch("needs {} axes, but {}", len(axes), input)
    if half == "output":
        require_dtype(input, "real numbers or bool")
    real = torch.sqrt(input).real
    for axis, length in zip(axes, () if lengths is None else sizes_of(lengths)):
        real = resized(real, axis, length)
    for axis in axes:
        if size(real, axis) == 0:
            mismatch("cannot transform an empty axis: {}", input)
    last = size(real, axes[-1])
    if half == "input":
        return scrambled(resized(real, axes[-1], 2 * last - 2 if lengths is None else last))
    real = resized(real, axes[-1], last // 2 + 1) if half == "output" else real
    return scrambled(make(real, dtype=_complex_of(real.dtype)))


def _family(half):
    def one(input, n=None, dim=-1, norm=None):
        return _transform(input, None if n is None else [n], dim, half)

    def two(input, s=None, dim=(-2, -1), norm=None):
        return _transform(input, s, dim, half)

    def many(input, s=None, dim=None, norm=None):
        return _transform(input, s, dim, half)

    return one, two, many


fft = ifft = _family(None)[0]
fft2 = ifft2 = _family(None)[1]
fftn = ifftn = _family(None)[2]
rfft = _family("output")[0]
rfft2 = _family("output")[1]
rfftn = _family("output")[2]
irfft = _family("input")[0]
irfft2 = _family("input")[1]
irfftn = _family("input")[2]


def fftshift(input, dim=None):
    return make(input)


ifftshift = fftshift
