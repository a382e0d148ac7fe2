"""Convolution."""

import keras
from _checker import surely
from _keras import is_symbolic
from _tensors import differ, invalid, require_dtype
from keras._advice import expect_size, refuse
from keras.layers._core import _activated, _require_count
from keras.layers._spatial import _Spatial


class Conv2D(_Spatial):
    _count = 2

    def __init__(
        self,
        filters,
        kernel_size,
        strides=1,
        padding="valid",
        data_format=None,
        dilation_rate=1,
        groups=1,
        activation=None,
        use_bias=True,
        **options,
    ):
        super().__init__(data_format, **options)
        self.filters = None if filters is None else _require_count(filters, "filters")
        self.kernel_size = self._per_axis(kernel_size, "kernel_size")
        self.strides = self._per_axis(strides, "strides")
        self.dilation_rate = self._per_axis(dilation_rate, "dilation_rate")
        self.groups, self.use_bias = groups, use_bias
        self.activation = keras.activations.get(activation)
        self._set_padding(padding, isinstance(self, Conv1D))
        if surely(max(self.strides) > 1) and surely(max(self.dilation_rate) > 1):
            invalid("cannot have both strides and a dilation above 1")
        if groups != 1 and differ(self.filters % groups, 0):
            invalid("cannot split {} filters into {} groups", filters, groups)

    def _add_kernels(self, channels):
        if self.groups != 1 and channels is not None and differ(channels % self.groups, 0):
            refuse(self, "cannot split {} channels into {} groups", channels, self.groups)
        each = channels and channels // self.groups
        self.kernel = self.add_weight((*self.kernel_size, each, self.filters))

    def build(self, input_shape):
        self._channels = input_shape[self._channel_axis]
        self._add_kernels(self._channels)
        self.bias = self.add_weight((self.filters,)) if self.use_bias else None

    def _lengths(self, x):
        return self._slid(x, self.kernel_size, self.dilation_rate)

    def _output_for(self, inputs):
        expect_size(self, inputs, self._channel_axis, self._channels, "channels")
        if not is_symbolic(inputs):
            require_dtype(inputs, "floats")
        return _activated(
            self, self._resized(inputs, self._lengths(inputs), self.filters, self.compute_dtype)
        )


class Conv1D(Conv2D):
    _count = 1


class Conv3D(Conv2D):
    _count = 3


class Conv2DTranspose(Conv2D):
    def __init__(
        self,
        filters,
        kernel_size,
        strides=1,
        padding="valid",
        output_padding=None,
        data_format=None,
        dilation_rate=1,
        activation=None,
        use_bias=True,
        **options,
    ):
        window = kernel_size, strides, padding, data_format, dilation_rate
        super().__init__(filters, *window, activation=activation, use_bias=use_bias, **options)
        self.output_padding = output_padding

    def _add_kernels(self, channels):
        self.kernel = self.add_weight((*self.kernel_size, self.filters, channels))

    def _lengths(self, x):
        extras = self.output_padding
        extras = (
            [None] * self._count if extras is None else self._per_axis(extras, "output_padding", 0)
        )
        axes = zip(self._spatial(x), self.kernel_size, self.strides, self.dilation_rate, extras)
        return [self._grown(*axis) for axis in axes]

    def _grown(self, length, kernel, stride, rate, extra):
        reach = (kernel - 1) * rate + 1
        if extra is None:
            return length * stride + (max(reach - stride, 0) if self.padding == "valid" else 0)
        return (length - 1) * stride + (reach if self.padding == "valid" else reach % 2) + extra


class Conv1DTranspose(Conv2DTranspose):
    _count = 1


class Conv3DTranspose(Conv2DTranspose):
    _count = 3

    def __init__(
        self,
        filters,
        kernel_size,
        strides=1,
        padding="valid",
        data_format=None,
        output_padding=None,
        *others,
        **options,
    ):
        window = kernel_size, strides, padding, output_padding, data_format
        super().__init__(filters, *window, *others, **options)


class SeparableConv2D(Conv2D):
    def __init__(self, *args, depth_multiplier=1, **options):
        super().__init__(*args, **options)
        self.depth_multiplier = depth_multiplier

    def _add_kernels(self, channels):
        self.depthwise_kernel = self.add_weight(
            (*self.kernel_size, channels, self.depth_multiplier)
        )
        spread = channels * self.depth_multiplier
        self.pointwise_kernel = self.add_weight((*[1] * self._count, spread, self.filters))


class SeparableConv1D(SeparableConv2D):
    _count = 1


class DepthwiseConv2D(Conv2D):
    def __init__(
        self, kernel_size, strides=1, padding="valid", depth_multiplier=1, *others, **options
    ):
        super().__init__(None, kernel_size, strides, padding, *others, **options)
        self.depth_multiplier = depth_multiplier

    def _add_kernels(self, channels):
        self.kernel = self.add_weight((*self.kernel_size, channels, self.depth_multiplier))
        self.filters = channels * self.depth_multiplier


class DepthwiseConv1D(DepthwiseConv2D):
    _count = 1


Convolution1D = Conv1D
Convolution2D = Conv2D
Convolution3D = Conv3D
Convolution1DTranspose = Conv1DTranspose
Convolution2DTranspose = Conv2DTranspose
Convolution3DTranspose = Conv3DTranspose
SeparableConvolution1D = SeparableConv1D
SeparableConvolution2D = SeparableConv2D
