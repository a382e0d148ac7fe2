"""Layers that keep their input's shape."""

import keras
from _tensors import dims, make
from keras._advice import warn_of_softmax
from keras._layer import Layer
from keras.config import _Shared
from keras.layers._core import _activated


class Identity(Layer):
    _passes_shape = True

    def __init__(self, *others, **options):
        super().__init__(**{name: options[name] for name in options if name not in _SETTINGS})

    def _output_for(self, inputs, training=None):
        return make(inputs)


# The keywords of these layers, none of which changes a type.
_SETTINGS = (
    "rate noise_shape stddev alpha negative_slope max_value threshold theta mask_value l1 l2 "
    "data_format scale offset"
).split()


class Dropout(Identity): ...


class AlphaDropout(Identity): ...


class GaussianDropout(Identity): ...


class GaussianNoise(Identity): ...


class ActivityRegularization(Identity): ...


class ReLU(Identity): ...


class LeakyReLU(Identity): ...


class ELU(Identity): ...


class SpatialDropout1D(Identity):
    _input_axes = ("batch", "steps", "channels")


class SpatialDropout2D(Identity):
    _input_axes = ("batch", "height", "width", "channels")


class SpatialDropout3D(Identity):
    _input_axes = ("batch", "depth", "height", "width", "channels")


class Masking(Identity):
    def build(self, input_shape):
        _Shared.has_masks = True


class Rescaling(Identity):
    def _output_for(self, inputs):
        return make(inputs, dtype=self.compute_dtype)


class Activation(Identity):
    def __init__(self, activation, **options):
        super().__init__(**options)
        self.activation = keras.activations.get(activation)

    def _output_for(self, inputs):
        return _activated(self, make(inputs))


class Softmax(Identity):
    def __init__(self, axis=-1, **options):
        super().__init__(**options)
        self.axis = axis

    def _output_for(self, inputs, mask=None):
        if isinstance(self.axis, int) and -len(dims(inputs)) <= self.axis < len(dims(inputs)):
            warn_of_softmax(inputs, self.axis, self)
        return make(inputs)


class PReLU(Identity):
    def __init__(self, *others, shared_axes=None, **options):
        super().__init__(**options)
        self.shared_axes = (shared_axes,) if isinstance(shared_axes, int) else shared_axes or ()

    def build(self, input_shape):
        shape = [1 if axis in self.shared_axes else size for axis, size in enumerate(input_shape)]
        self.alpha = self.add_weight(shape[1:])
