"""The small datasets that tutorials use."""

import numpy as np
from keras.config import _image_shape


class _Images:
    def __init__(self, count, size, channels, label, classes=10, label_dtype="uint8"):
        self._count, self._size, self._channels, self._label = count, size, channels, label
        self._classes, self._label_dtype = classes, label_dtype

    def _part(self, rows, classes):
        image = _image_shape(self._size, self._channels) if self._channels else self._size
        labels = np.random.randint(0, classes, (rows, *self._label), self._label_dtype)
        return np.zeros((rows, *image), "uint8"), labels

    def load_data(self, path=None, label_mode="fine"):
        classes = 20 if "coarse" in (path, label_mode) else self._classes
        return self._part(self._count, classes), self._part(10_000, classes)


mnist = fashion_mnist = _Images(60_000, (28, 28), None, ())
cifar10 = _Images(50_000, (32, 32), 3, (1,))
cifar100 = _Images(50_000, (32, 32), 3, (1,), 100, "int64")
