"""Models that are made of calls on symbolic tensors."""

from _checker import some_int, some_value, surely, unmodelled
from _keras import as_data, is_symbolic, record, replay, step_of, steps_between
from _layers import members, summarize
from _tensors import classes_in, differ, dims, invalid, make, mismatch, resized, size, with_classes
from _tracing import flatten, is_array, map_structure
from keras._advice import refuse_data, static_shape
from keras._layer import InputLayer, Layer, _default_name, is_known
from keras.models._training import Trainer
from tensorflow._tensor import fits


def _squeezed(shape):
    return shape[:-1] if len(shape) > 0 and surely(shape[-1] == 1) else shape


def _shape_for(declared, x):
    """Keras forgives a last axis of 1, too many or too few. None if that is not enough."""
    wanted, shape = dims(declared), dims(x)
    if not surely(len(shape) != len(wanted)):
        return shape
    if len(shape) == len(wanted) + 1 and not surely(shape[-1] != 1):
        return shape[:-1]
    return (*shape, 1) if len(shape) == len(wanted) - 1 and not surely(wanted[-1] != 1) else None


def _only_item(value):
    return value[0] if isinstance(value, (list, tuple)) and len(value) == 1 else value


class Model(Trainer, Layer):
    # Whether data has to have the declared sizes, and not only suit the layers.
    _checks_sizes = True
    _passes_dtype = True

    def __init__(self, inputs=None, outputs=None, *, name=None, **options):
        is_functional = inputs is not None and outputs is not None
        if is_functional and name is None and type(self) is Model:
            name = _default_name("Functional")
        super().__init__(name=name, **options)
        if is_functional:
            self._connect(inputs, outputs)

    def _set_ends(self, inputs, outputs):
        self.input, self.output, self._has_output = inputs, outputs, True
        self.inputs, self.outputs = flatten(inputs), flatten(outputs)
        self.input_shape = map_structure(static_shape, _only_item(inputs))
        self.output_shape = map_structure(static_shape, _only_item(outputs))
        self._output_for, self._has_graph, self.built = self._run_graph, True, True

    def _connect(self, inputs, outputs):
        for end in flatten([inputs, outputs]):
            if surely(isinstance(end, Layer)):
                advice = "Call the layer on a tensor, or use its `.output`."
                invalid("takes tensors, but gets a {} layer", type(end).__name__, help=advice)
        self._set_ends(inputs, outputs)
        steps = steps_between(inputs, outputs) if is_known([inputs, outputs]) else None
        if steps is None:
            self._graph_layers = some_value()
            return
        starts = [step_of(each) for each in self.inputs]
        # A shared layer is listed once, and marked to say so.
        self._graph_layers, mark = [], object()
        for step in steps:
            is_start = any(step is each for each in starts)
            if isinstance(step[0], InputLayer) and not is_start:
                invalid(
                    "has an output that needs the input `{}`, which is not in `inputs`",
                    step[0].name,
                )
            is_own = isinstance(step[0], InputLayer if is_start else Layer)
            if is_own and step[0]._listed_by is not mark:
                step[0]._listed_by = mark
                self._graph_layers.append(step[0])
        summarize(self, inputs, outputs, self._graph_layers)

    @property
    def layers(self):
        if not self._has_graph:
            return list(members(self, "layers", False))
        for layer in self._graph_layers:
            if surely(layer._is_abridged):
                return layer._layers
        return list(self._graph_layers)

    def get_layer(self, name=None, index=None):
        if name is None or not surely(isinstance(self.layers, list)):
            return self.layers[index]
        found = [layer for layer in self.layers if surely(layer.name == name)]
        return found[0] if found else some_value()

    def _in_order(self, data):
        """One tensor for each input."""
        if not isinstance(data, dict):
            return flatten(data)
        if isinstance(self.input, dict):
            return flatten({name: data.get(name, some_value()) for name in self.input})
        return [data.get(name, some_value()) for name in self._input_names()]

    def _input_names(self):
        if isinstance(self.input, dict):
            return list(self.input)
        return [step_of(each)[0].name for each in self.inputs]

    def _require_names(self, data):
        for name in self._input_names() if len(self.inputs) > 1 else ():
            if surely(name not in data):
                mismatch("has an input `{}`, but gets data for {}", name, ", ".join(data))

    def _check_input(self, data, source=None):
        if self._checks_sizes and self._has_graph and isinstance(data, dict):
            self._require_names(data)
        if not self._has_graph or not is_known([self.inputs, self._in_order(data)]):
            return
        given = self._in_order(data)
        if not all(is_array(x) for x in given):
            return
        if self._checks_sizes and len(given) != len(self.inputs):
            mismatch("takes {} inputs, but gets {}", len(self.inputs), len(given))
        for declared, x in zip(self.inputs, given):
            sizes = zip(_squeezed(dims(declared))[1:], _squeezed(dims(x))[1:])
            is_wrong = self._checks_sizes and any(differ(a, b) for a, b in sizes)
            if is_wrong or _shape_for(declared, x) is None:
                if self._are_swapped(given):
                    mismatch(
                        "gets its inputs in the wrong order: {} takes {}, not {}",
                        f"`{step_of(declared)[0].name}`",
                        dims(declared),
                        dims(x),
                    )
                refuse_data(declared, x, source)

    def _are_swapped(self, given):
        return len(given) > 1 and all(
            any(fits(dims(declared)[1:], dims(x)[1:]) for x in given) for declared in self.inputs
        )

    def _run_graph(self, data):
        given = self._in_order(data)
        if not is_known([self.inputs, given]) or not all(is_array(x) for x in given):
            return some_value()
        values = [self._fed(declared, x) for declared, x in zip(self.inputs, given)]
        steps = steps_between(self.inputs, self.outputs) if is_known(self.outputs) else None
        if steps is not None:
            return _only_item(replay(steps, self.inputs, self.output, values))
        # We can't replay the layers, but data of the declared shapes gives the declared outputs.
        is_declared = all(fits(dims(a)[1:], dims(b)[1:]) for a, b in zip(self.inputs, values))
        batch = size(values[0], 0)
        outputs = map_structure(lambda x: resized(as_data(x), 0, batch), _only_item(self.output))
        return outputs if is_declared else some_value()

    def _fed(self, declared, x):
        value = make(x, _shape_for(declared, x), declared.dtype)
        if ids := classes_in(x):
            value = with_classes(value, ids[0], ids[-1] + 1)
        return value if is_symbolic(x) else record(value, step_of(declared)[0], (x,), {}, False)

    def _stand_in(self):
        """For data that we know nothing of."""
        if not self._has_graph:
            return some_value()
        shapes = [[some_int(), *dims(each)[1:]] for each in self.inputs]
        if not self._checks_sizes and len(shapes[0]) > 2:
            shapes[0] = [*[some_int()] * (len(shapes[0]) - 1), shapes[0][-1]]
        return [make(as_data(each), shape) for each, shape in zip(self.inputs, shapes)]

    def load_weights(self, *args, **kwargs):
        # Keras 2 gave a status.
        return some_value()

    summary = save = save_weights = export = reset_metrics = Layer._ignored


class Sequential(Model):
    _checks_sizes = False
    _first_data = None

    def __init__(self, layers=None, trainable=True, name=None):
        super().__init__(trainable=trainable, name=name)
        self._graph_layers = []
        for layer in layers or ():
            self.add(layer)

    @property
    def layers(self):
        return list(self._graph_layers)

    def add(self, layer, rebuild=True):
        if surely(is_symbolic(layer)) and surely(isinstance(step_of(layer)[0], InputLayer)):
            layer = step_of(layer)[0]
        if surely(isinstance(layer, InputLayer)):
            return self._set_ends(layer.output, layer.output)
        if surely(not isinstance(layer, Layer)):
            invalid("takes layers", help="Write `Dense(8)`, neither `Dense` nor `Dense(8)(x)`.")
        if not self._has_graph and len(self._graph_layers) == 0:
            self._begin_as(layer)
        self._graph_layers.append(layer)
        if self._has_graph:
            self._extend(layer)

    def _begin_as(self, layer):
        if surely(isinstance(layer, Model)) and layer._has_graph:
            self.add(InputLayer(batch_shape=dims(layer.inputs[0])))
        elif surely(isinstance(layer, Layer)) and surely(layer._declared_input is not None):
            batch_size, shape, keyword = layer._declared_input
            self.add(InputLayer(shape, batch_size, _declared_by=(layer, keyword, None)))

    def _extend(self, layer):
        # If the layer fails, what follows is unknown.
        x = self.output
        self._set_ends(self.input, some_value())
        self._set_ends(self.input, layer(x))
        summarize(self, self.input, self.output, [layer])

    def build(self, input_shape=None):
        if self._has_graph or input_shape is None:
            return
        first = InputLayer(batch_shape=input_shape)
        first._first_data = self._first_data
        self.add(first)
        for layer in self._graph_layers:
            self._extend(layer)

    def _check_input(self, data, source=None):
        if not self._has_graph and is_array(data):
            self._first_data = data
            self.build(static_shape(data))
        elif not self._has_graph:
            self.built = True
            self._output_for = self._run_layers
        super()._check_input(data, source)

    def _run_layers(self, data):
        for layer in self._graph_layers:
            data = layer(data)
        return data

    def pop(self):
        return unmodelled(self)
