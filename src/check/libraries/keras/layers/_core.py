"""Dense layers, embeddings, and layers that wrap something else."""

import keras
import tensorflow as tf
from _checker import surely, unmodelled
from _keras import as_data, is_symbolic
from _layers import blame
from _tensors import classes_in, dims, invalid, make, mismatch, size
from _tracing import flatten, is_array, map_structure, traced_as_a_whole
from keras._advice import expect_size, refuse, static_shape, warn_of_softmax
from keras._layer import Layer, _tensors_for
from keras.config import _Shared


def _require_count(value, keyword):
    if surely(isinstance(value, float)) or surely(value < 1):
        advice = (
            "In Python, / gives a float; use // for sizes." if isinstance(value, float) else None
        )
        invalid("needs a whole number of 1 or more for `{}`", keyword, help=advice)
    return value if surely(isinstance(value, int)) else int(value)


def _is_softmax(activation):
    return surely(activation in ("softmax", keras.activations.softmax, tf.nn.softmax))


def _activated(layer, x):
    """Keras's own activations keep the type, but a user's may not."""
    if _is_softmax(layer.activation):
        warn_of_softmax(x, -1, layer)
    elif surely(callable(layer.activation)) and not is_symbolic(x):
        return layer.activation(x)
    return x


class Dense(Layer):
    _input_axes = ("batch", "...", "features")
    _has_exact_weights = True

    def __init__(self, units, activation=None, use_bias=True, *others, **options):
        super().__init__(**options)
        self.units, self.use_bias = _require_count(units, "units"), use_bias
        self.activation = keras.activations.get(activation)

    def build(self, input_shape):
        self.kernel = self.add_weight((input_shape[-1], self.units))
        self.bias = self.add_weight((self.units,)) if self.use_bias else None

    def _output_for(self, inputs):
        expect_size(self, inputs, -1, size(self.kernel, 0), "features")
        return _activated(self, make(inputs, (*dims(inputs)[:-1], self.units), self.compute_dtype))


class EinsumDense(Layer):
    def __init__(self, equation, output_shape, activation=None, bias_axes=None, **options):
        super().__init__(**options)
        self.activation, self.bias_axes = keras.activations.get(activation), bias_axes
        self._sizes = (output_shape,) if isinstance(output_shape, int) else tuple(output_shape)
        operands, self._result = equation.split("->")
        self._data, self._kernel = operands.split(",")
        if "." in equation:
            self._is_modelled = unmodelled()

    def _check_input(self, x):
        if len(dims(x)) != len(self._data):
            refuse(self, "takes {} axes, but gets {}", len(self._data), dims(x))

    def _lengths(self, shape):
        """The size of each letter."""
        lengths = dict(zip(self._result[1:], self._sizes))
        for letter, length in zip(self._data, shape):
            if lengths.get(letter) is not None and surely(lengths[letter] != length):
                refuse(self, "has an `output_shape` that does not suit its input of {}", shape)
            lengths[letter] = length
        return lengths

    def build(self, input_shape):
        lengths = self._lengths(input_shape)
        self.kernel = self.add_weight([lengths[letter] for letter in self._kernel])
        if any(letter not in self._result for letter in self.bias_axes or ""):
            invalid("has `bias_axes` that are not in its output")
        if self.bias_axes is not None:
            self.bias = self.add_weight([lengths[letter] for letter in self.bias_axes])

    def _output_for(self, inputs):
        lengths = self._lengths(dims(inputs))
        shape = [lengths[letter] for letter in self._result]
        if is_symbolic(inputs):
            shape = [shape[0], *self._sizes]
        return _activated(self, make(inputs, shape, self.compute_dtype))


class Embedding(Layer):
    _has_exact_weights = True

    def __init__(self, input_dim, output_dim, *others, mask_zero=False, weights=None, **options):
        super().__init__(**options)
        self.input_dim = _require_count(input_dim, "input_dim")
        self.output_dim = _require_count(output_dim, "output_dim")
        if mask_zero:
            _Shared.has_masks = True
        if weights is not None:
            self.build()
            self.set_weights(weights if isinstance(weights, (list, tuple)) else [weights])

    def build(self, input_shape=None):
        if not self.built:
            self.embeddings = self.add_weight((self.input_dim, self.output_dim))

    def _output_for(self, inputs):
        ids = classes_in(inputs)
        if ids is not None and surely(ids[-1] >= self.input_dim):
            blame(self, "input_dim", 0, ids[-1] + 1)
            mismatch(
                "has {} rows, counting from 0, but the ids go up to {}", self.input_dim, ids[-1]
            )
        return make(inputs, (*dims(inputs), self.output_dim), self.compute_dtype)


class TextVectorization(Layer):
    _passes_dtype = True

    def __init__(
        self,
        max_tokens=None,
        *,
        output_mode="int",
        output_sequence_length=None,
        name=None,
        **settings,
    ):
        super().__init__(name=name)
        self._length = output_sequence_length
        if output_mode != "int" or settings.get("ragged"):
            self._is_modelled = unmodelled()

    adapt = set_vocabulary = Layer._ignored

    def _output_for(self, inputs):
        if not is_array(inputs):
            return unmodelled()
        return make(inputs, [*dims(inputs)[:1], self._length], tf.int64)


class Lambda(Layer):
    def __init__(self, function, output_shape=None, mask=None, arguments=None, **options):
        super().__init__(**options)
        self.function, self.arguments, self._stated = function, arguments or {}, output_shape

    def _output_for(self, inputs):
        if not is_symbolic(inputs):
            return self.function(inputs, **self.arguments)
        if self._stated is None:
            floats = map_structure(lambda x: make(as_data(x), dtype=self.compute_dtype), inputs)
            return traced_as_a_whole(self.function, floats, **self.arguments)
        if callable(self._stated):
            return _tensors_for(self._stated(map_structure(static_shape, inputs)))
        return _tensors_for((size(flatten(inputs)[0], 0), *self._stated))


class TimeDistributed(Layer):
    _input_axes = ("batch", "steps", "...", "features")

    def __init__(self, layer, **options):
        super().__init__(**options)
        self.layer = layer

    def _output_for(self, inputs):
        batch, steps, *rest = static_shape(inputs)
        step = make(inputs, [batch, *rest])
        if is_symbolic(inputs):
            step = keras.Input(batch_shape=(batch, *rest), dtype=inputs.dtype, name=self.name)
        one = self.layer(step)
        return make(one, [batch, steps, *dims(one)[1:]])
