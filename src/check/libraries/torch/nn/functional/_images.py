"""Padding, resizing and cutting up images."""

import math

from _checker import is_plain
from _tensors import (
    differ,
    invalid,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    sizes_of,
    slide,
)
from _tensors import size as size_along
from torch.nn.functional._windows import _each, _require_image


def pad(input, pad, mode="constant", value=None):
    pad = sizes_of(pad)
    count = len(pad) // 2
    if len(pad) % 2 != 0 or count > input.ndim:
        mismatch("takes a pair for each of the last axes, but gets {}, and {}", pad, input)
    if mode == "circular":
        require_rank(input, count + 1, count + 2)
    elif mode != "constant":
        _require_image(count, input)
    result = make(input)
    for i in range(count):
        before, after, length = pad[2 * i], pad[2 * i + 1], size_along(input, -1 - i)
        most = length - 1 if mode == "reflect" else length
        if mode in ("reflect", "circular") and (before > most or after > most):
            mismatch("can pad by at most {} in this mode: {}", most, input)
        if length + min(before, 0) + min(after, 0) < 0:
            mismatch("cuts off more than there is: {}", input)
        result = resized(result, -1 - i, length + before + after)
    return result


def _scaled(length, factor):
    if is_plain(length) or not is_plain(int(factor * 64)) or int(factor * 64) != factor * 64:
        return int(length * factor)
    return length * int(factor * 64) // 64


def interpolate(
    input,
    size=None,
    scale_factor=None,
    mode="nearest",
    align_corners=None,
    recompute_scale_factor=None,
    antialias=False,
):
    rank = {"linear": 3, "bilinear": 4, "bicubic": 4, "trilinear": 5}.get(mode)
    require_rank(input, rank or 3, rank or 5)
    if input.dtype.name != "uint8":
        require_dtype(input, "floats")
    if (size is None) == (scale_factor is None):
        invalid("needs either `size` or `scale_factor`")
    count = input.ndim - 2
    _require_image(count, input)
    wanted = scale_factor if size is None else size
    wanted = wanted if isinstance(wanted, (tuple, list)) else [wanted] * count
    if len(wanted) != count:
        mismatch("is given {} sizes, but {}", len(wanted), input)
    if size is None:
        wanted = [_scaled(length, factor) for length, factor in zip(input.shape[2:], wanted)]
    for length in wanted:
        if length == 0:
            mismatch("would leave nothing: {}", input)
    return make(input, [*input.shape[:2], *wanted])


upsample = interpolate


def grid_sample(input, grid, mode="bilinear", padding_mode="zeros", align_corners=None):
    return make(input, [*input.shape[:2], *grid.shape[1:-1]])


def affine_grid(theta, size, align_corners=None):
    return make(theta, [size[0], *size[2:], len(size) - 2])


def pixel_shuffle(input, upscale_factor):
    require_rank(input, 3)
    *batch, channels, height, width = input.shape
    area = upscale_factor**2
    if area == 0 or differ(channels // area * area, channels):
        mismatch("needs a multiple of {} channels, but {}", area, input)
    return make(input, [*batch, channels // area, height * upscale_factor, width * upscale_factor])


def pixel_unshuffle(input, downscale_factor):
    require_rank(input, 3)
    *batch, channels, height, width = input.shape
    n = downscale_factor
    if n == 0 or differ([height // n * n, width // n * n], [height, width]):
        mismatch("needs sides that are multiples of {}, but {}", n, input)
    return make(input, [*batch, channels * n * n, height // n, width // n])


def unfold(input, kernel_size, dilation=1, padding=0, stride=1):
    _require_image(2, input)
    *batch, channels, rows, columns = slide(input, 2, kernel_size, stride, padding, dilation).shape
    return make(input, [*batch, channels * math.prod(_each(2, kernel_size)), rows * columns])


def fold(input, output_size, kernel_size, dilation=1, padding=0, stride=1):
    require_rank(input, 2, 3)
    channels = size_along(input, -2) // math.prod(_each(2, kernel_size))
    image = make(input, [*input.shape[:-2], channels, *_each(2, output_size)])
    patches = unfold(image, kernel_size, dilation, padding, stride).shape
    if differ(patches, input.shape):
        mismatch("needs patches of {}, but {}", patches, input)
    return image
