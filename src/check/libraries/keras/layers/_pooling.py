"""Pooling."""

from keras.layers._spatial import _Spatial


class MaxPooling2D(_Spatial):
    _count = 2

    def __init__(self, pool_size=2, strides=None, padding="valid", data_format=None, **options):
        super().__init__(data_format, **options)
        self.pool_size = self._per_axis(pool_size, "pool_size")
        self.strides = self.pool_size if strides is None else self._per_axis(strides, "strides")
        self._set_padding(padding)

    def _output_for(self, inputs):
        return self._resized(inputs, self._slid(inputs, self.pool_size))


class MaxPooling1D(MaxPooling2D):
    _count = 1


class MaxPooling3D(MaxPooling2D):
    _count = 3


class AveragePooling1D(MaxPooling1D): ...


class AveragePooling2D(MaxPooling2D): ...


class AveragePooling3D(MaxPooling3D): ...


class GlobalMaxPooling2D(_Spatial):
    _count = 2

    def __init__(self, data_format=None, keepdims=False, **options):
        super().__init__(data_format, **options)
        self.keepdims = keepdims

    def _output_for(self, inputs):
        return self._resized(inputs, [1] * self._count if self.keepdims else [])


class GlobalMaxPooling1D(GlobalMaxPooling2D):
    _count = 1


class GlobalMaxPooling3D(GlobalMaxPooling2D):
    _count = 3


class GlobalAveragePooling1D(GlobalMaxPooling1D): ...


class GlobalAveragePooling2D(GlobalMaxPooling2D): ...


class GlobalAveragePooling3D(GlobalMaxPooling3D): ...


MaxPool1D = MaxPooling1D
MaxPool2D = MaxPooling2D
MaxPool3D = MaxPooling3D
AvgPool1D = AveragePooling1D
AvgPool2D = AveragePooling2D
AvgPool3D = AveragePooling3D
GlobalMaxPool1D = GlobalMaxPooling1D
GlobalMaxPool2D = GlobalMaxPooling2D
GlobalMaxPool3D = GlobalMaxPooling3D
GlobalAvgPool1D = GlobalAveragePooling1D
GlobalAvgPool2D = GlobalAveragePooling2D
GlobalAvgPool3D = GlobalAveragePooling3D
