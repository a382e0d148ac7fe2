"""Layers that take a list of tensors."""

from _checker import is_plain, some_int, surely
from _keras import is_symbolic, promoted
from _tensors import axis_of, differ, dims, make, size
from _tracing import is_array
from keras._advice import refuse, static_shape
from keras._layer import Layer


def _dtype_of(inputs):
    return promoted(*inputs)[0].dtype


def _agreed(sizes):
    return ([each for each in sizes if is_plain(each)] or sizes)[0]


class _Merge(Layer):
    # How many tensors it takes, if that is fixed.
    _count = None

    def _check_input(self, inputs):
        if is_array(inputs):
            refuse(self, "takes a list of tensors, but gets one", help="Write `layer([a, b])`.")
        if self._count is not None and len(inputs) != self._count:
            refuse(self, "takes {} tensors, but gets {}", self._count, len(inputs))


class Add(_Merge):
    def _output_for(self, inputs):
        shape = dims(inputs[0])
        for each in inputs[1:]:
            shape = self._merged(shape, dims(each), is_symbolic(inputs))
        return make(inputs[0], shape, _dtype_of(inputs))

    def _merged(self, first, second, are_symbolic):
        """The batches line up, and the other axes align from the right."""
        extra = len(first) - len(second)
        padded = [
            (shape[0], *[1] * count, *shape[1:])
            for shape, count in ((first, -extra), (second, extra))
        ]
        merged = []
        for axis, (a, b) in enumerate(zip(*padded)):
            stretches = axis > 0 or not are_symbolic
            if stretches and (surely(a == 1) or surely(b == 1)):
                merged.append(b if surely(a == 1) else a)
            elif differ(a, b):
                advice = "Give the shortcut the same strides and filters as the other branch."
                refuse(
                    self,
                    "cannot combine {} with {}",
                    first,
                    second,
                    help=advice if len(first) > 3 else None,
                )
            else:
                merged.append(
                    _agreed([a, b]) if axis == 0 or is_plain(a) == is_plain(b) else some_int()
                )
        return merged


class Subtract(Add):
    _count = 2


class Multiply(Add): ...


class Average(Add): ...


class Maximum(Add): ...


class Minimum(Add): ...


class Concatenate(_Merge):
    def __init__(self, axis=-1, **options):
        super().__init__(**options)
        self.axis = axis

    def _output_for(self, inputs):
        first, along = dims(inputs[0]), axis_of(inputs[0], self.axis)
        for other in map(dims, inputs[1:]):
            if differ(
                [*first[:along], *first[along + 1 :]], [*other[:along], *other[along + 1 :]]
            ) or len(other) != len(first):
                is_near = (
                    len(first) > 3 and len(other) == len(first) and abs(first[1] - other[1]) < 4
                )
                advice = (
                    "Pooling rounds an odd size down. Use sizes that halve evenly, or pad or crop."
                )
                refuse(
                    self,
                    "joins along axis {}, so the other sizes must agree, but gets {} and {}",
                    self.axis,
                    first,
                    other,
                    help=advice if surely(is_near) else None,
                )
        shape = [*first[:along], sum(size(each, along) for each in inputs), *first[along + 1 :]]
        return make(inputs[0], shape, _dtype_of(inputs))


class Dot(_Merge):
    _count = 2

    def __init__(self, axes, normalize=False, **options):
        super().__init__(**options)
        self.axes = (axes, axes) if isinstance(axes, int) else axes

    def _output_for(self, inputs):
        (a, b), (i, j) = inputs, [axis_of(x, axis) for x, axis in zip(inputs, self.axes)]
        is_open = [surely(static_shape(x)[axis] is None) for x, axis in ((a, i), (b, j))]
        if differ(size(a, i), size(b, j)) or (
            is_open[0] != is_open[1] and is_plain(size(b, j) if is_open[0] else size(a, i))
        ):
            refuse(self, "sums axis {} of {} with axis {} of {}", i, dims(a), j, dims(b))
        shape = [*dims(a)[:i], *dims(a)[i + 1 :], *[*dims(b)[:j], *dims(b)[j + 1 :]][1:]]
        return make(a, shape if len(shape) > 1 else [*shape, 1], _dtype_of(inputs))


def _as_function(kind):
    return lambda inputs, *args, **options: kind(*args, **options)(inputs)


add = _as_function(Add)
subtract = _as_function(Subtract)
multiply = _as_function(Multiply)
average = _as_function(Average)
maximum = _as_function(Maximum)
minimum = _as_function(Minimum)
concatenate = _as_function(Concatenate)
dot = _as_function(Dot)
