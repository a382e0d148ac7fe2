"""`keras.Layer`, and a model's inputs."""

from _checker import parameter_names, some_int, some_value, surely, unmodelled
from _keras import as_data, as_weight, converted, is_symbolic, record
from _layers import blame, call_layer, members
from _tensors import differ, dims, invalid, make
from _tracing import flatten, is_array, map_structure, traced
from keras._advice import refuse, refuse_rank, static_shape
from keras.config import _dtypes_of, _Shared
from tensorflow._programs import _Function
from tensorflow._tensor import as_numpy, rank_of, tensor_of

# The endings of the keywords that have no bearing on a type.
_INERT = ("initializer", "regularizer", "constraint", "seed", "weights", "input_length")
_stems = {}


def _stem_of(kind):
    """`MaxPooling2D` is `max_pooling2d`."""
    stem = kind[0]
    for before, letter, after in zip(kind, kind[1:], kind[2:] + " "):
        starts_word = "A" <= letter <= "Z" and (before >= "a" or after >= "a")
        stem += "_" + letter if starts_word else letter
    return stem.lower()


def _default_name(kind):
    if kind not in _stems:
        _stems[kind] = _stem_of(kind)
    count = _Shared.name_counts.get(kind, 0)
    _Shared.name_counts[kind] = count + 1
    return f"{_stems[kind]}_{count}" if count else _stems[kind]


def is_known(structure):
    for leaf in flatten(structure):
        if not surely(isinstance(leaf, object)):
            return False
    return True


def _tensors_for(shapes):
    if len(shapes) == 0 or shapes[0] is None or isinstance(shapes[0], int):
        return tensor_of(shapes)
    return [_tensors_for(each) for each in shapes]


class Layer:
    """Keras's own have `_output_for` in place of `call`. That also takes symbolic tensors."""

    _main_method = "call"
    _has_own_name = _looks_into_collections = True
    _is_modelled = False
    _output_for = None
    # The axes of its one input, if it has such a rule. "..." is any number more.
    _input_axes = None
    # On a symbolic tensor, most layers give their own dtype whatever they get.
    _passes_dtype = False
    _passes_shape = False
    # Whether its list of weights is in Keras's order, so that others can be checked against it.
    _has_exact_weights = False
    _has_graph = False
    # It stands for many layers, which its `_layers` does not know.
    _is_abridged = False
    _listed_by = None
    __call__ = call_layer

    def __init__(
        self,
        *,
        name=None,
        dtype=None,
        trainable=True,
        autocast=True,
        input_shape=None,
        input_dim=None,
        batch_input_shape=None,
        batch_size=None,
        **options,
    ):
        self.name = _default_name(type(self).__name__) if name is None else name
        self.compute_dtype, self.dtype = _dtypes_of(dtype)
        self._is_trainable, self.autocast, self.built = trainable, autocast, False
        self._trained_weights, self._frozen_weights = [], []
        self._is_modelled, self._has_output = True, False
        self._declared_input = None
        self.build = self._build_now
        if batch_input_shape is not None:
            self._declared_input = (batch_input_shape[0], batch_input_shape[1:], None)
        if input_dim is not None:
            self._declared_input = (batch_size, (input_dim,), None)
        if input_shape is not None:
            self._declared_input = (batch_size, input_shape, "input_shape")
        for keyword in options:
            if not keyword.endswith(_INERT):
                self._is_modelled = unmodelled()

    def build(self, input_shape=None):
        pass

    def _build_now(self, *args, **kwargs):
        type(self).build(self, *args, **kwargs)
        self.built = True

    def call(self, *args, training=None, mask=None, **kwargs):
        if self._output_for is None:
            invalid("has no `call`", help="Check the method's spelling and its indentation.")
        return self._output_for(*args, **kwargs)

    def add_weight(self, *args, shape=(), dtype=None, trainable=True, **options):
        # Keras 2 took the name first.
        for given in [each for each in args if not isinstance(each, str)][:1]:
            shape = given
        if any(size is None for size in shape):
            advice = "Declare that size in the input, or pool in place of Flatten."
            refuse(self, "cannot make weights of {}, since a size is None", shape, help=advice)
        weight = as_weight(tensor_of(shape, dtype or self.dtype))
        (self._trained_weights if trainable else self._frozen_weights).append(weight)
        return weight

    def _check_input(self, x):
        axes = self._input_axes
        if axes is None:
            return
        if not is_array(x):
            advice = "A layer with `return_state=True` gives its output first, and then its states."
            refuse(self, "takes one tensor, but gets {}", len(flatten(x)), help=advice)
        if rank_of(x) < len(axes) - 1 if "..." in axes else rank_of(x) != len(axes):
            refuse_rank(self, x)

    def _with_shapes(self, method, args, kwargs):
        """Calls `build` or `compute_output_shape`, whose parameters are named after `call`'s."""
        wanted = [name for name in parameter_names(method)[1:] if name != "**"]
        if len(wanted) < 2:
            first = map_structure(static_shape, [*args, *kwargs.values()][0])
            return method(self, first) if wanted else method(self)
        given = dict(zip(parameter_names(self._output_for or self.call), args), **kwargs)
        shapes = {f"{name}_shape": map_structure(static_shape, given[name]) for name in given}
        return method(self, **{name: shapes[name] for name in wanted if name in shapes})

    def _call_in_context(self, args, kwargs):
        """Keras itself passes `training` and `mask` to a `call` that takes them."""
        call, outer = self.call, _Shared.training
        names = parameter_names(call)[len(args) :]
        if isinstance(call, _Function):
            names = parameter_names(call.python_function)[len(args) + 1 :]
        training = kwargs.pop("training", None)
        _Shared.training = outer if training is None else training
        if "training" in names and _Shared.training is not None:
            kwargs["training"] = _Shared.training
        if "mask" in names and "mask" not in kwargs:
            kwargs["mask"] = some_value() if _Shared.has_masks else None
        try:
            return call(*args, **kwargs)
        finally:
            _Shared.training = outer

    def _symbolic_output(self, args, kwargs):
        if surely(hasattr(self, "compute_output_shape")):
            shapes = self._with_shapes(type(self).compute_output_shape, args, kwargs)
            outputs = _tensors_for(shapes)
        elif self._output_for is None:
            return traced(self._call_in_context, as_data(args), as_data(kwargs))
        else:
            outputs = Layer.call(self, *args, **kwargs)
        if self._passes_dtype:
            return outputs
        return map_structure(lambda x: make(x, dtype=self.compute_dtype), outputs)

    def _apply_layer(self, *given, **keywords):
        args, kwargs = converted((given, keywords), self.compute_dtype if self.autocast else None)
        first = args[0] if args else [*kwargs.values(), None][0]
        if not surely(self._is_modelled) or not is_known(first):
            if not surely(self.built):
                self._trained_weights = some_value()
            return some_value()
        if isinstance(first, Layer):
            advice = "Call that layer on a tensor first, as in `Dense(8)(x)`."
            refuse(self, "takes a tensor, but gets a {} layer", type(first).__name__, help=advice)
        self._check_input(first)
        if not self.built:
            self._with_shapes(type(self).build, args, kwargs)
            self.built = True
        if not _Shared.has_masks and surely(hasattr(self, "compute_mask")):
            _Shared.has_masks = self.compute_mask(as_data(first), None) is not None
        if not is_symbolic((args, kwargs)):
            outputs = self._call_in_context(args, dict(kwargs))
            # Advice looks for the innermost layer that gave a tensor.
            is_innermost = self._output_for is not None and not self._has_graph
            return record(outputs, self, args, kwargs, False) if is_innermost else outputs
        outputs = record(self._symbolic_output(args, kwargs), self, args, kwargs, True)
        if not self._has_output:
            self.input, self.output, self._has_output = first, outputs, True
        return outputs

    def _with_parts(self):
        return [self, *members(self, "layers", True)]

    @property
    def trainable(self):
        return self._is_trainable

    @trainable.setter
    def trainable(self, value):
        self._is_trainable = value
        for part in members(self, "layers", True):
            part._is_trainable = value

    @property
    def weights(self):
        parts = self._with_parts()
        return [each for part in parts for each in part._trained_weights + part._frozen_weights]

    @property
    def trainable_weights(self):
        parts = [part for part in self._with_parts() if part.trainable]
        return [each for part in parts for each in part._trained_weights]

    variables = weights
    trainable_variables = trainable_weights

    @property
    def losses(self):
        return [tensor_of(())] * some_int()

    def get_weights(self):
        return [as_numpy(each) for each in self.weights]

    def set_weights(self, weights):
        for own, given in zip(self._trained_weights, weights) if self._has_exact_weights else ():
            if differ(dims(own), dims(given)):
                refuse(self, "has weights of {}, but is given {}", dims(own), dims(given))

    def count_params(self):
        return some_int()

    def get_config(self):
        return {"name": self.name}

    def _ignored(self, *args, **kwargs):
        pass

    add_loss = reset_state = reset_states = _ignored


class InputLayer(Layer):
    # What the model was built for, if no shape was declared.
    _first_data = None

    def __init__(
        self,
        shape=None,
        batch_size=None,
        dtype=None,
        sparse=None,
        ragged=None,
        batch_shape=None,
        *,
        input_shape=None,
        batch_input_shape=None,
        _declared_by=None,
        **options,
    ):
        super().__init__(dtype=dtype, **options)
        # The layer whose call gave the shape, that argument's keyword, and its position.
        keyword = (
            "input_shape" if input_shape is not None else "shape" if shape is not None else None
        )
        self._declared_by = _declared_by or (self, keyword, 0)
        shape = input_shape if shape is None else shape
        if shape is None and not (batch_shape or batch_input_shape):
            shape = unmodelled()
        if surely(isinstance(shape, int)):
            blame(*self._declared_by, f"({shape},)")
            invalid("takes a shape as a tuple, not {}", shape, help=f"Write ({shape},).")
        self.batch_shape = batch_shape or batch_input_shape or (batch_size, *shape)
        self.input = self.output = record(
            tensor_of(self.batch_shape, self.dtype), self, (), {}, True
        )


def Input(*args, **kwargs):
    return InputLayer(*args, **kwargs).output
