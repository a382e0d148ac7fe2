"""Layers that slide a window. `_count` is how many axes it slides along."""

from _tensors import invalid, propose, require_rank, size
from torch.nn._module import Module, _expect, _ntuple, _weight
from torch.nn.functional._windows import _adapt, _convolve, _convolve_transposed, _max_unpool, _pool


class _ConvNd(Module):
    def _set_up(self, in_channels, out_channels, kernel_size, stride, padding, dilation, groups):
        if groups <= 0 or in_channels % groups != 0 or out_channels % groups != 0:
            invalid(
                "cannot put {} and {} channels into {} groups", in_channels, out_channels, groups
            )
        each = _ntuple(self._count)
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size, self.stride, self.dilation = (
            each(kernel_size),
            each(stride),
            each(dilation),
        )
        self.padding = padding if isinstance(padding, str) else each(padding)

    @property
    def _input_axes(self):
        sides = [("length",), ("height", "width"), ("depth", "height", "width")][self._count - 1]
        return ("batch", "channels", *sides)

    def _check(self, input, channels):
        if input.ndim == self._count + 1 and channels == 1 and size(input, 0) != 1:
            propose(input, ".unsqueeze(1)")
        require_rank(input, self._count + 1, self._count + 2)
        _expect(self, input, -1 - self._count, channels, "channels", "in_channels")


class _Conv(_ConvNd):
    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        dilation=1,
        groups=1,
        bias=True,
        padding_mode="zeros",
        device=None,
        dtype=None,
    ):
        self._set_up(in_channels, out_channels, kernel_size, stride, padding, dilation, groups)
        self.padding_mode = padding_mode
        self.weight = _weight(dtype, out_channels, in_channels // groups, *self.kernel_size)
        self.bias = _weight(dtype, out_channels) if bias else None

    def _conv_forward(self, input, weight, bias):
        self._check(input, size(weight, 1) * self.groups)
        return _convolve(
            self._count, input, weight, bias, self.stride, self.padding, self.dilation, self.groups
        )

    def forward(self, input):
        return self._conv_forward(input, self.weight, self.bias)


class _ConvTranspose(_ConvNd):
    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        output_padding=0,
        groups=1,
        bias=True,
        dilation=1,
        padding_mode="zeros",
        device=None,
        dtype=None,
    ):
        self._set_up(in_channels, out_channels, kernel_size, stride, padding, dilation, groups)
        self.output_padding = _ntuple(self._count)(output_padding)
        self.weight = _weight(dtype, in_channels, out_channels // groups, *self.kernel_size)
        self.bias = _weight(dtype, out_channels) if bias else None

    def forward(self, input, output_size=None):
        self._check(input, size(self.weight, 0))
        result = _convolve_transposed(
            self._count,
            input,
            self.weight,
            self.bias,
            self.stride,
            self.padding,
            self.output_padding,
            self.groups,
            self.dilation,
        )
        return (
            result
            if output_size is None
            else _adapt(self._count, result, output_size[-self._count :])
        )


class _MaxPool(Module):
    def __init__(
        self, kernel_size, stride=None, padding=0, dilation=1, return_indices=False, ceil_mode=False
    ):
        self.kernel_size, self.stride = kernel_size, kernel_size if stride is None else stride
        self.padding, self.dilation = padding, dilation
        self.return_indices, self.ceil_mode = return_indices, ceil_mode

    def forward(self, input):
        return _pool(
            self._count,
            input,
            self.kernel_size,
            self.stride,
            self.padding,
            self.dilation,
            self.ceil_mode,
            self.return_indices,
        )


class _AvgPool(Module):
    forward = _MaxPool.forward

    def __init__(
        self,
        kernel_size,
        stride=None,
        padding=0,
        ceil_mode=False,
        count_include_pad=True,
        divisor_override=None,
    ):
        _MaxPool.__init__(self, kernel_size, stride, padding, ceil_mode=ceil_mode)


class _MaxUnpool(Module):
    def __init__(self, kernel_size, stride=None, padding=0):
        self.kernel_size, self.stride, self.padding = kernel_size, stride, padding

    def forward(self, input, indices, output_size=None):
        return _max_unpool(self._count)(
            input, indices, self.kernel_size, self.stride, self.padding, output_size
        )


class _AdaptivePool(Module):
    _takes_max = False

    def __init__(self, output_size, return_indices=False):
        self.output_size, self.return_indices = output_size, return_indices

    def forward(self, input):
        return _adapt(self._count, input, self.output_size, self._takes_max, self.return_indices)


class _AdaptiveMaxPool(_AdaptivePool):
    _takes_max = True


class Conv1d(_Conv):
    _count = 1


class Conv2d(_Conv):
    _count = 2


class Conv3d(_Conv):
    _count = 3


class ConvTranspose1d(_ConvTranspose):
    _count = 1


class ConvTranspose2d(_ConvTranspose):
    _count = 2


class ConvTranspose3d(_ConvTranspose):
    _count = 3


class MaxPool1d(_MaxPool):
    _count = 1


class MaxPool2d(_MaxPool):
    _count = 2


class MaxPool3d(_MaxPool):
    _count = 3


class AvgPool1d(_AvgPool):
    _count = 1


class AvgPool2d(_AvgPool):
    _count = 2


class AvgPool3d(_AvgPool):
    _count = 3


class AdaptiveAvgPool1d(_AdaptivePool):
    _count = 1


class AdaptiveAvgPool2d(_AdaptivePool):
    _count = 2


class AdaptiveAvgPool3d(_AdaptivePool):
    _count = 3


class AdaptiveMaxPool1d(_AdaptiveMaxPool):
    _count = 1


class AdaptiveMaxPool2d(_AdaptiveMaxPool):
    _count = 2


class AdaptiveMaxPool3d(_AdaptiveMaxPool):
    _count = 3


class MaxUnpool1d(_MaxUnpool):
    _count = 1


class MaxUnpool2d(_MaxUnpool):
    _count = 2


class MaxUnpool3d(_MaxUnpool):
    _count = 3
