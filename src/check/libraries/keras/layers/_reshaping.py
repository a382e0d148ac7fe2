"""Layers that move, repeat, pad or crop."""

import math

from _checker import some_int, surely
from _layers import blame, propose_size
from _tensors import differ, dims, invalid, make, size, sizes_of
from keras._advice import refuse, shaper_of
from keras._layer import Layer
from keras.layers._core import Dense, _require_count
from keras.layers._spatial import _Spatial


class Flatten(Layer):
    _passes_dtype = True

    def __init__(self, data_format=None, **options):
        super().__init__(**options)

    def _output_for(self, inputs):
        return make(inputs, [size(inputs, 0), math.prod(dims(inputs)[1:])])


class Reshape(Layer):
    _passes_dtype = True

    def __init__(self, target_shape, **options):
        super().__init__(**options)
        if surely(isinstance(target_shape, int)):
            invalid("takes a shape as a tuple", help=f"Write ({target_shape},).")
        self.target_shape = target_shape
        if sum(surely(each == -1) for each in target_shape) > 1:
            invalid("takes only one size of -1")

    def _output_for(self, inputs):
        wanted = sizes_of([some_int() if each is None else each for each in self.target_shape])
        count = math.prod(dims(inputs)[1:])
        known = math.prod(each for each in wanted if not surely(each == -1))
        is_open = any(surely(each == -1) for each in wanted)
        if surely(known == 0) and is_open or differ(count % known if is_open else count - known, 0):
            maker, advice = shaper_of(inputs), "The target shape leaves out the batch."
            if isinstance(maker, Dense) and len(dims(inputs)) == 2 and not is_open:
                blame(maker, "units", 0, known)
                advice = f"That calls for {known} units in the Dense before it."
            for each in () if is_open else wanted:
                # The sides of a square are taken to be right.
                if surely(known > 0 and each * count % known == 0 and wanted.count(each) == 1):
                    propose_size(each, each * count // known)
            refuse(
                self,
                "cannot make {} of samples of {}, which have {} values",
                wanted,
                dims(inputs)[1:],
                count,
                help=advice,
            )
        shape = [count // known if surely(each == -1) else each for each in wanted]
        return make(inputs, [size(inputs, 0), *shape])


class Permute(Layer):
    _passes_dtype = True

    def __init__(self, dims, **options):
        super().__init__(**options)
        self.dims = tuple(dims)
        if sorted(self.dims) != list(range(1, len(self.dims) + 1)):
            invalid("needs each axis after the batch once, counting from 1")
        self._input_axes = ("batch", *(f"axis {each + 1}" for each in range(len(self.dims))))

    def _output_for(self, inputs):
        return make(inputs, [size(inputs, axis) for axis in (0, *self.dims)])


class RepeatVector(Layer):
    _input_axes = ("batch", "features")

    def __init__(self, n, **options):
        super().__init__(**options)
        self.n = _require_count(n, "n")

    def _output_for(self, inputs):
        return make(inputs, [size(inputs, 0), self.n, size(inputs, 1)])


class UpSampling2D(_Spatial):
    _count = 2

    def __init__(self, size=2, data_format=None, interpolation=None, **options):
        super().__init__(data_format, **options)
        self.size = self._per_axis(size, "size")

    def _output_for(self, inputs):
        return self._resized(inputs, [a * b for a, b in zip(self._spatial(inputs), self.size)])


class UpSampling1D(UpSampling2D):
    _count = 1


class UpSampling3D(UpSampling2D):
    _count = 3


class ZeroPadding2D(_Spatial):
    _count = 2

    def __init__(self, padding=1, data_format=None, **options):
        super().__init__(data_format, **options)
        is_one = isinstance(padding, int) or self._count == 1
        margins = [padding] * self._count if is_one else padding
        self._growth = [2 * each if isinstance(each, int) else sum(each) for each in margins]
        if len(margins) != self._count or any(
            not isinstance(each, int) and len(each) != 2 for each in margins
        ):
            invalid("takes one number or one pair for each of its {} axes", self._count)

    def _output_for(self, inputs):
        lengths = [a + b for a, b in zip(self._spatial(inputs), self._growth)]
        if any(surely(each < 1) for each in lengths):
            refuse(self, "leaves nothing of {}", dims(inputs))
        return self._resized(inputs, lengths)


class ZeroPadding1D(ZeroPadding2D):
    _count = 1


class ZeroPadding3D(ZeroPadding2D):
    _count = 3


class Cropping2D(ZeroPadding2D):
    def __init__(self, cropping=None, data_format=None, **options):
        usual = 0 if self._count == 2 else 1
        super().__init__(usual if cropping is None else cropping, data_format, **options)
        self._growth = [-each for each in self._growth]


class Cropping1D(Cropping2D):
    _count = 1


class Cropping3D(Cropping2D):
    _count = 3
