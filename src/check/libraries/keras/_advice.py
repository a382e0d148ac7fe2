"""Finding the layer or the argument that is behind an error, by the steps that made a tensor."""

import math

import keras
from _arrays import noun_for
from _checker import is_plain, surely
from _keras import is_symbolic, step_of
from _layers import blame, warn
from _tensors import differ, dims, mismatch, propose, size, users_name
from _tracing import flatten, is_array
from keras.config import _Shared
from tensorflow._tensor import fits

# Further back than this, a layer is seldom the cause.
_FARTHEST = 40


def _steps_to(x):
    """The layers that led to `x`, nearest first, each with its first input."""
    steps = []
    for _ in range(_FARTHEST):
        step = step_of(x)
        if step is None or not surely(isinstance(step[0], keras.Layer)):
            break
        x = [*flatten(step[1]), None][0]
        steps.append((step[0], x))
    return steps


def makers_of(x):
    return [layer for layer, _ in _steps_to(x)]


def shaper_of(x):
    """The nearest of them that changes shapes; or None."""
    for layer in makers_of(x):
        if not layer._passes_shape:
            return layer


def _input_layer_of(x):
    for layer, source in _steps_to(x):
        if isinstance(layer, keras.InputLayer):
            return layer, source
    return None, None


def static_shape(x):
    """`x.shape` as `build` gets it. A size that we don't know is None only where that is sure."""
    if not is_array(x):
        return None
    shape = tuple(x.shape)
    if not is_symbolic(x) or all(is_plain(each) for each in dims(x)[1:]):
        return shape
    layer = shaper_of(x)
    if isinstance(layer, keras.InputLayer):
        return tuple(layer.batch_shape)
    first = _input_layer_of(x)[0] if isinstance(layer, keras.layers.Flatten) else None
    is_open = first is not None and surely(None in first.batch_shape[1:])
    return (shape[0], None) if is_open else shape


def refuse(layer, message, *values, help=None):
    blame(layer)
    mismatch(message, *values, help=help)


def _listed(sizes):
    return ", ".join(str(each) if is_plain(each) else "None" for each in sizes)


def _redeclare(layer, shape):
    if layer._declared_by[1] is not None:
        blame(*layer._declared_by, f"({_listed(shape)}{',' * (len(shape) == 1)})")


_NO_BATCH = "An input's shape is that of one sample, so leave out how many there are."


def _advise_on_input(layer, shape, missing):
    """Advice for an input that lacks some of the axes that the first layer needs."""
    if missing == -1:
        _redeclare(layer, shape[2:])
        return _NO_BATCH
    if missing == 1 and layer._first_data is not None:
        propose(layer._first_data, "[..., None]")
        return "If there is one channel or feature, give the data a last axis of 1."
    if missing == 1:
        _redeclare(layer, (*shape[1:], 1))
        return "If there is one channel or feature, end the input's shape with a 1."


def set_return_sequences(layer, value):
    inner = layer.forward_layer if isinstance(layer, keras.layers.Bidirectional) else layer
    blame(inner, "return_sequences", None, value)


def refuse_rank(layer, x):
    axes = layer._input_axes
    missing = len(axes) - ("..." in axes) - len(dims(x))
    maker, advice = shaper_of(x), None
    if isinstance(maker, keras.InputLayer):
        advice = _advise_on_input(maker, dims(x), missing)
    elif missing == 1 and isinstance(maker, keras.layers.RNN):
        set_return_sequences(maker, True)
        advice = "The layer before gives only its last step, unless it has `return_sequences=True`."
    elif missing == 1 and maker is None:
        propose(x, "[None]")
        propose(x, "[..., None]")
        advice = "It may lack the batch axis, or a last axis of 1."
    elif missing > 0 and isinstance(maker, keras.layers.Flatten):
        advice = "The Flatten before it leaves only two axes."
    refuse(layer, "takes [{}], but gets {}", ", ".join(axes), dims(x), help=advice)


def _advise_on_sizes(layer, data):
    """Each sample has another shape than the input declares."""
    wanted, shape = dims(layer.output)[1:], dims(data)[1:]
    if len(shape) > 2 and fits(wanted, (*shape[1:], shape[0])):
        propose(data, f".transpose(0, {_listed(range(2, len(shape) + 1))}, 1)")
        return "Keras wants the channels after the other axes."
    if len(shape) > 2 and fits(wanted, (shape[-1], *shape[:-1])):
        propose(data, f".transpose(0, {len(shape)}, {_listed(range(1, len(shape)))})")
        return "The model wants the channels before the other axes."
    if surely(math.prod(shape) == math.prod(wanted)):
        propose(data, f".reshape(-1, {_listed(wanted)})")
        _redeclare(layer, shape)
        return "Each sample has the right number of values, in another shape."
    _redeclare(layer, shape)
    return f"The model was built for samples of [{_listed(wanted)}]."


def expect_size(layer, x, axis, wanted, noun):
    """Fails unless `x` has the size that the layer was built for."""
    if not differ(size(x, axis), wanted):
        return
    first, data = _input_layer_of(x)
    advice = "A layer keeps the sizes that it first met, so use another for other sizes."
    if data is not None and not fits(dims(data)[1:], first.batch_shape[1:]):
        advice = _advise_on_sizes(first, data)
    refuse(
        layer,
        "takes {} {}, but gets {}: its input is {}",
        wanted,
        noun_for(wanted, noun),
        size(x, axis),
        dims(x),
        help=advice,
    )


def refuse_data(declared, x, source):
    """`source` is "arrays" or "dataset" for what a model is fitted on, and otherwise None."""
    layer, wanted, shape = step_of(declared)[0], dims(declared), dims(x)
    is_one_sample = fits(shape, wanted[1:])
    advice = None
    if is_one_sample and source == "dataset":
        advice = "The dataset gives one sample at a time, so call its `batch`."
    elif is_one_sample and source is None:
        propose(x, "[None]")
        advice = "A model takes a batch, so give one sample a first axis of 1."
    elif is_one_sample:
        _redeclare(layer, shape[1:])
        advice = _NO_BATCH
    else:
        advice = _advise_on_sizes(layer, x)
    name = users_name(x, f"the {_Shared.split}data")
    mismatch("takes {}, but {} is {}", wanted, name, shape, help=advice)


def warn_of_softmax(x, axis, layer=None):
    if not surely(size(x, axis) == 1) or len(dims(x)) < 2:
        return
    blame(layer, "activation", 1, "sigmoid", "softmax")
    blame(layer, "activation", 0, "sigmoid", "softmax")
    warn(
        "softmax-of-one",
        "This softmax is over an axis of size 1, so it always gives 1.",
        "For one probability, use sigmoid. Otherwise, check the `axis` and the number of units.",
        layer,
    )
