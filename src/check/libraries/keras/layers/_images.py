"""Layers that prepare or augment images. They also take one image, with no batch."""

from _tensors import dims, make, resized
from keras._advice import refuse
from keras._layer import Layer
from keras.config import _Shared


class _ImageLayer(Layer):
    def __init__(
        self, *others, name=None, dtype=None, input_shape=None, data_format=None, **settings
    ):
        super().__init__(name=name, dtype=dtype, input_shape=input_shape)
        self.data_format = data_format or _Shared.data_format

    def _output_for(self, inputs):
        return make(inputs, dtype=self.compute_dtype)


class RandomFlip(_ImageLayer): ...


class RandomRotation(_ImageLayer): ...


class RandomZoom(_ImageLayer): ...


class RandomTranslation(_ImageLayer): ...


class RandomContrast(_ImageLayer): ...


class RandomBrightness(_ImageLayer): ...


class Resizing(_ImageLayer):
    def __init__(self, height, width, *others, **options):
        super().__init__(**options)
        self.height, self.width = height, width

    def _output_for(self, inputs):
        if len(dims(inputs)) not in (3, 4):
            refuse(self, "takes images, with or without a batch, but gets {}", dims(inputs))
        axis = -2 if self.data_format == "channels_first" else -3
        images = resized(resized(inputs, axis, self.height), axis + 1, self.width)
        return images if type(self) is Resizing else super()._output_for(images)


class CenterCrop(Resizing): ...


class RandomCrop(Resizing): ...
