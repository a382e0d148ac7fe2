"""Recurrent layers. An LSTM's state is a pair, and the others' is one tensor."""

import torch
from _checker import surely
from _tensors import (
    differ,
    invalid,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    scrambled,
    size,
)
from torch.nn._module import Module, _expect, _weight
from torch.nn.utils.rnn import PackedSequence


class _Recurrent(Module):
    def _add_weights(self, suffix, inputs, outputs, bias, dtype):
        rows = self._gates * self.hidden_size
        setattr(self, "weight_ih" + suffix, _weight(dtype, rows, inputs))
        setattr(self, "weight_hh" + suffix, _weight(dtype, rows, outputs))
        for name in ("bias_ih", "bias_hh") if bias else ():
            setattr(self, name + suffix, _weight(dtype, rows))

    def _state(self, input, given, leading, width, advice=None):
        shapes = [[*leading, width], [*leading, self.hidden_size]][: 2 if self._gates == 4 else 1]
        if given is not None and self._gates == 4 and isinstance(given, torch.Tensor):
            if differ(size(given, 0), 2):
                invalid("takes its state as a pair, (h, c), but {}", given)
        for state, shape in (
            zip([given] if self._gates < 4 else given, shapes) if given is not None else ()
        ):
            if differ(state.shape, shape):
                mismatch(
                    "needs a state of {}, but gets {}: {}", shape, state.shape, input, help=advice
                )
            require_dtype(state, input)
        states = tuple(make(input, shape).contiguous() for shape in shapes)
        return states if self._gates == 4 else states[0]


class RNNBase(_Recurrent):
    def __init__(
        self,
        input_size,
        hidden_size,
        num_layers=1,
        bias=True,
        batch_first=False,
        dropout=0.0,
        bidirectional=False,
        proj_size=0,
        device=None,
        dtype=None,
    ):
        if hidden_size <= 0 or num_layers <= 0:
            invalid("needs sizes of 1 or more")
        self.input_size, self.hidden_size, self.num_layers = input_size, hidden_size, num_layers
        self.batch_first, self.bidirectional, self.proj_size = batch_first, bidirectional, proj_size
        width = proj_size or hidden_size
        directions = ["", "_reverse"] if bidirectional else [""]
        self.weight_ih_l0 = _weight(dtype, self._gates * hidden_size, input_size)
        for layer in range(num_layers):
            for suffix in [f"_l{layer}{each}" for each in directions]:
                inputs = input_size if layer == 0 else width * len(directions)
                self._add_weights(suffix, inputs, width, bias, dtype)
                if proj_size:
                    setattr(self, "weight_hr" + suffix, _weight(dtype, proj_size, hidden_size))

    @property
    def _input_axes(self):
        return ("batch", "seq", "features") if self.batch_first else ("seq", "batch", "features")

    def flatten_parameters(self):
        pass

    def forward(self, input, hx=None):
        is_packed = surely(isinstance(input, PackedSequence))
        steps = input._padded if is_packed else input
        require_rank(steps, 2, 3)
        _expect(self, steps, -1, self.input_size, "features", "input_size")
        require_dtype(steps, self.weight_ih_l0)
        is_batch_first = self.batch_first and not is_packed and steps.ndim == 3
        if size(steps, 1 if is_batch_first else 0) == 0:
            mismatch("needs at least one step, but {}", steps)
        width, directions = self.proj_size or self.hidden_size, 2 if self.bidirectional else 1
        batch = [size(steps, 0 if is_batch_first else 1)] if steps.ndim == 3 else []
        advice = "A state is [layers * directions, batch, hidden]."
        if not self.batch_first:
            advice += " Without batch_first=True, the input is [length, batch, features]."
        state = self._state(steps, hx, [self.num_layers * directions, *batch], width, advice)
        output = scrambled(resized(steps, -1, width * directions))
        return PackedSequence(output) if is_packed else output, state


class RNN(RNNBase):
    _gates = 1

    def __init__(self, input_size, hidden_size, num_layers=1, nonlinearity="tanh", *args, **kwargs):
        super().__init__(input_size, hidden_size, num_layers, *args, **kwargs)


class GRU(RNNBase):
    _gates = 3


class LSTM(RNNBase):
    _gates = 4


class RNNCellBase(_Recurrent):
    def __init__(self, input_size, hidden_size, bias=True, device=None, dtype=None):
        self.input_size, self.hidden_size = input_size, hidden_size
        self._add_weights("", input_size, hidden_size, bias, dtype)

    def forward(self, input, hx=None):
        require_rank(input, 1, 2)
        _expect(self, input, -1, self.input_size, "features", "input_size")
        require_dtype(input, self.weight_ih)
        return self._state(input, hx, input.shape[:-1], self.hidden_size)


class RNNCell(RNNCellBase):
    _gates = 1

    def __init__(self, input_size, hidden_size, bias=True, nonlinearity="tanh", *args, **kwargs):
        super().__init__(input_size, hidden_size, bias, *args, **kwargs)


class GRUCell(RNNCellBase):
    _gates = 3


class LSTMCell(RNNCellBase):
    _gates = 4
