"""Convolution and pooling, along the last `count` axes."""

from _tensors import (
    differ,
    invalid,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    size,
    sizes_of,
    slide,
)


def _each(count, value):
    sizes = sizes_of(value)
    if len(sizes) != 1 and len(sizes) != count:
        invalid("slides along {} axes, but is given {}", count, sizes)
    return sizes * count if len(sizes) == 1 else sizes


def _check_filters(count, input, weight, bias, channels, outputs):
    require_rank(input, count + 1, count + 2)
    require_rank(weight, count + 2, count + 2)
    if differ(size(input, -1 - count), channels):
        mismatch(
            "takes {} channels, but gets {}: {} and {}",
            channels,
            size(input, -1 - count),
            input,
            weight,
        )
    require_dtype(input, weight)
    if bias is not None and differ(bias.shape, [outputs]):
        mismatch("makes {} channels, but {}", outputs, bias)
    if size(weight, 0) == 0:
        mismatch("has no filters: {}", weight)


def _convolve(count, input, weight, bias, stride, padding, dilation, groups):
    outputs = size(weight, 0)
    _check_filters(count, input, weight, bias, size(weight, 1) * groups, outputs)
    if outputs % groups != 0:
        mismatch("cannot put {} filters into {} groups", outputs, groups)
    # With no channels in, none come out.
    input = resized(input, -1 - count, 0 if size(weight, 1) == 0 else outputs)
    if padding != "same":
        return slide(
            input, count, weight.shape[2:], stride, 0 if padding == "valid" else padding, dilation
        )
    if max(_each(count, stride)) > 1:
        invalid('cannot pad to the "same" size with a stride')
    return slide(input, count, 1, 1, 0, dilation)


def _convolve_transposed(
    count, input, weight, bias, stride, padding, output_padding, groups, dilation
):
    outputs = size(weight, 1) * groups
    _check_filters(count, input, weight, bias, size(weight, 0), outputs)
    options = [_each(count, each) for each in (stride, padding, output_padding, dilation)]
    result = resized(input, -1 - count, outputs)
    for axis, step, pad, extra, gap in zip(range(-count, 0), *options):
        if extra >= step and extra >= gap:
            invalid("needs `output_padding` to be less than the stride or the dilation")
        side = (size(input, axis) - 1) * step - 2 * pad + gap * (size(weight, axis) - 1) + extra + 1
        if side <= 0:
            mismatch("has so much padding that nothing is left: {}", input)
        result = resized(result, axis, side)
    return result


def _require_image(count, input):
    require_rank(input, count + 1, count + 2)
    for axis in range(-1 - count, 0):
        if size(input, axis) == 0:
            mismatch("cannot take an empty axis: {}", input)


def _pool(count, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices=False):
    _require_image(count, input)
    require_dtype(input, "real numbers")
    result = slide(input, count, kernel_size, stride or kernel_size, padding, dilation, ceil_mode)
    return (result, result.long()) if return_indices else result


def _adapt(count, input, output_size, takes_max=False, return_indices=False):
    require_rank(input, count + 1, count + 2)
    require_dtype(input, "floats")
    if (takes_max and size(input, -1 - count) == 0) or (
        output_size != 1 and 0 in input.shape[-count:]
    ):
        mismatch("cannot take an empty axis: {}", input)
    wanted = output_size if isinstance(output_size, (tuple, list)) else [output_size] * count
    if len(wanted) != count:
        invalid("takes {} sizes, but gets {}", count, len(wanted))
    for axis, length in zip(range(-count, 0), wanted):
        input = resized(input, axis, size(input, axis) if length is None else length)
    return (input, input.long()) if return_indices else input


def _conv(count):
    def conv(input, weight, bias=None, stride=1, padding=0, dilation=1, groups=1):
        return _convolve(count, input, weight, bias, stride, padding, dilation, groups)

    return conv


def _conv_transpose(count):
    def conv(input, weight, bias=None, stride=1, padding=0, output_padding=0, groups=1, dilation=1):
        return _convolve_transposed(
            count, input, weight, bias, stride, padding, output_padding, groups, dilation
        )

    return conv


def _max_pool(count):
    def pool(
        input,
        kernel_size,
        stride=None,
        padding=0,
        dilation=1,
        ceil_mode=False,
        return_indices=False,
    ):
        return _pool(
            count, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices
        )

    return pool


def _avg_pool(count):
    def pool(
        input,
        kernel_size,
        stride=None,
        padding=0,
        ceil_mode=False,
        count_include_pad=True,
        divisor_override=None,
    ):
        return _pool(count, input, kernel_size, stride, padding, 1, ceil_mode)

    return pool


def _max_unpool(count):
    def unpool(input, indices, kernel_size, stride=None, padding=0, output_size=None):
        if differ(input.shape, indices.shape):
            mismatch("needs an index for each value, but {} and {}", input, indices)
        options = [_each(count, each) for each in (kernel_size, stride or kernel_size, padding)]
        sides = [
            (n - 1) * step - 2 * pad + k for n, k, step, pad in zip(input.shape[-count:], *options)
        ]
        return _adapt(count, input, sides if output_size is None else output_size[-count:])

    return unpool


def _adaptive_pool(count, takes_max):
    def pool(input, output_size, return_indices=False):
        return _adapt(count, input, output_size, takes_max, return_indices)

    return pool


conv1d = _conv(1)
conv2d = _conv(2)
conv3d = _conv(3)
conv_transpose1d = _conv_transpose(1)
conv_transpose2d = _conv_transpose(2)
conv_transpose3d = _conv_transpose(3)
max_pool1d = _max_pool(1)
max_pool2d = _max_pool(2)
max_pool3d = _max_pool(3)
avg_pool1d = _avg_pool(1)
avg_pool2d = _avg_pool(2)
avg_pool3d = _avg_pool(3)
adaptive_avg_pool1d = _adaptive_pool(1, False)
adaptive_max_pool1d = _adaptive_pool(1, True)
adaptive_avg_pool2d = _adaptive_pool(2, False)
adaptive_max_pool2d = _adaptive_pool(2, True)
adaptive_avg_pool3d = _adaptive_pool(3, False)
adaptive_max_pool3d = _adaptive_pool(3, True)
max_unpool1d = _max_unpool(1)
max_unpool2d = _max_unpool(2)
max_unpool3d = _max_unpool(3)
