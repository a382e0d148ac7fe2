"""Recurrent layers."""

import copy

from _checker import surely, unmodelled
from _keras import is_symbolic
from _layers import blame
from _tensors import differ, dims, make, mismatch, resized, size
from _tracing import flatten, is_array
from keras._advice import expect_size, refuse
from keras._layer import Layer, is_known
from keras.layers._convolutions import Conv2D
from keras.layers._core import _require_count
from tensorflow._tensor import tensor_of

# The keywords that change neither a type nor the weights.
_SETTINGS = (
    "activation recurrent_activation dropout recurrent_dropout unit_forget_bias go_backwards "
    "unroll use_cudnn implementation zero_output_for_mask"
).split()


class SimpleRNNCell(Layer):
    _gates = _state_count = 1

    def __init__(self, units, *others, use_bias=True, reset_after=True, **options):
        super().__init__(**{name: options[name] for name in options if name not in _SETTINGS})
        self.units = self.output_size = _require_count(units, "units")
        self.state_size = units if self._state_count == 1 else [units] * self._state_count
        self.use_bias, self.reset_after = use_bias, reset_after

    def build(self, input_shape):
        width = self._gates * self.units
        self.kernel = self.add_weight((input_shape[-1], width))
        self.recurrent_kernel = self.add_weight((self.units, width))
        if self.use_bias:
            has_two = isinstance(self, GRUCell) and self.reset_after
            self.bias = self.add_weight((2, width) if has_two else (width,))

    def get_initial_state(self, batch_size=None, **options):
        return [tensor_of((batch_size, self.units), self.compute_dtype)] * self._state_count

    def _check_step(self, layer, x, states):
        """`layer` is the one that the user made: this cell, or the layer around it."""
        expect_size(layer, x, -1, size(self.kernel, 0), "features")
        for state in states if is_known(states) else ():
            if len(states) < self._state_count:
                refuse(layer, "takes {} states, but gets {}", self._state_count, len(states))
            if differ(dims(state)[1:], [self.units]):
                blame(layer, "units", 0, size(state, -1))
                mismatch("has {} units, but gets a state of {}", self.units, dims(state))

    def _output_for(self, inputs, states):
        self._check_step(self, inputs, flatten(states))
        output = make(inputs, [size(inputs, 0), self.units], self.compute_dtype)
        return output, output if is_array(states) else [output] * self._state_count


class GRUCell(SimpleRNNCell):
    _gates = 3


class LSTMCell(SimpleRNNCell):
    _gates = 4
    _state_count = 2


class RNN(Layer):
    _input_axes = ("batch", "steps", "features")

    def __init__(
        self,
        cell,
        return_sequences=False,
        return_state=False,
        go_backwards=False,
        stateful=False,
        unroll=False,
        **options,
    ):
        super().__init__(**options)
        self.cell, self.stateful = cell, stateful
        self.return_sequences, self.return_state = return_sequences, return_state
        if not surely(isinstance(cell, SimpleRNNCell)):
            self._is_modelled = unmodelled()

    def build(self, sequences_shape):
        if self.stateful and sequences_shape[0] is None:
            advice = "Pass `batch_size` to `keras.Input`."
            refuse(self, "is stateful, so it needs a batch size", help=advice)
        self._batch_size = sequences_shape[0]
        if not self.cell.built:
            self.cell.build(sequences_shape)

    def _output_for(self, sequences, initial_state=None):
        # Keras finds these faults only once it has data.
        if not is_symbolic([sequences, initial_state]):
            states = [] if initial_state is None else flatten(initial_state)
            self.cell._check_step(self, sequences, states)
            if self.stateful and differ(size(sequences, 0), self._batch_size):
                message = "is stateful, so it takes batches of {}, but gets {}"
                refuse(self, message, self._batch_size, dims(sequences))
        batch, steps, _ = dims(sequences)
        last = make(sequences, [batch, self.cell.units], self.compute_dtype)
        output = make(last, [batch, steps, self.cell.units]) if self.return_sequences else last
        return (output, *[last] * self.cell._state_count) if self.return_state else output


class SimpleRNN(RNN):
    _cell_class = SimpleRNNCell

    def __init__(self, units, *others, use_bias=True, reset_after=True, **options):
        cell = self._cell_class(units, use_bias=use_bias, reset_after=reset_after)
        super().__init__(cell, **{name: options[name] for name in options if name not in _SETTINGS})
        self.units = cell.units


class GRU(SimpleRNN):
    _cell_class = GRUCell


class LSTM(SimpleRNN):
    _cell_class = LSTMCell


# Keras 2 had these.
CuDNNGRU = GRU
CuDNNLSTM = LSTM


class Bidirectional(RNN):
    def __init__(self, layer, merge_mode="concat", weights=None, backward_layer=None, **options):
        Layer.__init__(self, **options)
        self.forward_layer, self.merge_mode = layer, merge_mode
        self.backward_layer = backward_layer or copy.deepcopy(layer)
        self.return_sequences, self.return_state = layer.return_sequences, layer.return_state

    build = Layer.build

    def _output_for(self, sequences, initial_state=None):
        states = [None] * 2 if initial_state is None else flatten(initial_state)
        half = len(states) // 2
        forward = flatten(
            self.forward_layer(sequences, initial_state=initial_state and states[:half])
        )
        backward = flatten(
            self.backward_layer(sequences, initial_state=initial_state and states[half:])
        )
        outputs = [forward[0], backward[0]] if self.merge_mode is None else [forward[0]]
        if self.merge_mode == "concat":
            outputs = [resized(forward[0], -1, size(forward[0], -1) + size(backward[0], -1))]
        results = (*outputs, *forward[1:], *backward[1:])
        return results if len(results) > 1 else results[0]


class ConvLSTM2D(Layer):
    _input_axes = ("batch", "steps", "height", "width", "channels")

    def __init__(
        self, filters, kernel_size, strides=1, padding="valid", *, return_sequences=False, **options
    ):
        super().__init__(**{name: options[name] for name in options if name not in _SETTINGS})
        self.filters, self.return_sequences = filters, return_sequences
        self._gates = Conv2D(4 * filters, kernel_size, strides, padding, name=self.name)
        self.add_weight((*self._gates.kernel_size, filters, 4 * filters))

    def build(self, input_shape):
        self._gates.build(input_shape[1:])

    def _output_for(self, sequences):
        batch, steps, *image = dims(sequences)
        lengths = self._gates._lengths(make(sequences, [batch, *image]))
        leading = [batch, steps] if self.return_sequences else [batch]
        return make(sequences, [*leading, *lengths, self.filters], self.compute_dtype)
