"""Layers that normalize."""

from _checker import surely
from _tensors import axis_of, differ, make, sizes_of
from _tracing import is_array
from keras._advice import expect_size, refuse
from keras._layer import Layer


class UnitNormalization(Layer):
    _passes_shape = True
    # The sizes that it was built for, by axis.
    _sizes = {}

    def __init__(self, axis=-1, **options):
        super().__init__(**options)
        self.axis = axis

    def _axes(self):
        return () if self.axis is None else sizes_of(self.axis)

    def _check_input(self, x):
        for axis in self._axes():
            axis_of(x, axis)

    def _output_for(self, inputs, training=None):
        for axis, wanted in self._sizes.items():
            expect_size(self, inputs, axis, wanted, "features")
        return make(inputs, dtype=self.compute_dtype)


class LayerNormalization(UnitNormalization):
    def __init__(self, axis=-1, epsilon=None, center=True, scale=True, *others, **options):
        super().__init__(axis, **options)
        self.center, self.scale = center, scale

    def build(self, input_shape):
        shape = [input_shape[axis] for axis in self._axes()]
        self.gamma = self.add_weight(shape) if self.scale else None
        self.beta = self.add_weight(shape) if self.center else None
        if self.center or self.scale:
            self._sizes = dict(zip(self._axes(), shape))
        return shape


class BatchNormalization(LayerNormalization):
    def __init__(
        self,
        axis=-1,
        momentum=None,
        epsilon=None,
        center=True,
        scale=True,
        *others,
        synchronized=False,
        **options,
    ):
        super().__init__(axis, epsilon, center, scale, **options)

    def build(self, input_shape):
        shape = super().build(input_shape)
        self.moving_mean = self.add_weight(shape, trainable=False)
        self.moving_variance = self.add_weight(shape, trainable=False)


class GroupNormalization(LayerNormalization):
    def __init__(self, groups=32, axis=-1, epsilon=None, center=True, scale=True, **options):
        super().__init__(axis, epsilon, center, scale, **options)
        self.groups = groups

    def build(self, input_shape):
        (channels,) = super().build(input_shape)
        if self.groups != -1 and (
            surely(channels < self.groups) or differ(channels % self.groups, 0)
        ):
            refuse(self, "cannot split {} channels into {} groups", channels, self.groups)


class Normalization(UnitNormalization):
    def __init__(self, axis=-1, mean=None, variance=None, invert=False, **options):
        super().__init__(axis, **options)
        self._adapts = mean is None

    def build(self, input_shape):
        shape = [input_shape[axis] for axis in self._axes()]
        for each in (shape, shape, ()) if self._adapts else ():
            self.add_weight(each, trainable=False)

    def adapt(self, data):
        if surely(is_array(data)) and not self.built:
            self._check_input(data)
            self.build(data.shape)
