"""`nn.Module`, and what every layer's model builds on."""

import torch
from _arrays import noun_for
from _checker import (
    attributes_of,
    is_plain,
    some_bool,
    some_text,
    some_value,
    store_attribute,
    surely,
    unmodelled,
)
from _devices import forget_devices, has_gpu, move
from _layers import (
    blame,
    call_layer,
    is_side,
    members,
    named_members,
    named_parts,
    propose_flatten,
    state_of,
    survey,
    when_stored,
)
from _tensors import as_parameter, differ, invalid, mismatch, propose, require_dtype, size
from torch.nn._hooks import add_gradient_hook, add_hook, run_with_hooks
from torch.nn._misfit import is_listed, versioned
from torch.nn._state import adopt_dtypes, load_weights, put_weight

_BOOKKEEPING = ("training", "_modules", "_parameters", "_buffers", "_non_persistent_buffers_set")


class Parameter:
    def __new__(cls, data=None, requires_grad=True):
        if cls is not Parameter:
            return unmodelled()
        is_float = surely(isinstance(data, torch.Tensor) and data.dtype.is_floating_point)
        if data is not None and requires_grad and not is_float:
            require_dtype(data, "floats or complex numbers")
        return as_parameter(torch.empty(0) if data is None else data).requires_grad_(requires_grad)


def Buffer(data, *, persistent=True):
    return when_stored(data, lambda layer, name: layer.register_buffer(name, data, persistent))


def _weight(dtype, *shape):
    return as_parameter(torch.empty(shape, dtype=dtype))


def _ntuple(count, name=None):
    return lambda x: tuple(x) if isinstance(x, (tuple, list)) else (x,) * count


_single = _ntuple(1)
_pair = _ntuple(2)
_triple = _ntuple(3)


def _expect(layer, x, axis, wanted, noun, keyword, position=0):
    """Fails unless `x` has the size that an argument of the layer's constructor set."""
    if differ(size(x, axis), wanted):
        _blame_size(layer, x, axis, wanted, noun, keyword, position)


def _advise_on_order(x, axis, wanted):
    others = [i for i in range(x.ndim) if surely(size(x, i) == wanted) and not is_side(size(x, i))]
    if others == [0] and x.ndim == 2 and surely(size(x, axis) == 1):
        propose(x, ".T")
    elif others and others[-1] > 0 and x.ndim > 2:
        order = [i for i in range(x.ndim) if i != others[-1]]
        order.insert(axis % x.ndim, others[-1])
        propose(x, ".permute(" + ", ".join(str(each) for each in order) + ")")
        return None if axis == -1 else "PyTorch wants the channels before the other axes."


def _advise_on_flatten(layer, x, wanted):
    features, width = x[0].numel(), size(x, -1)
    fits = surely(features == wanted)
    is_image = is_side(width) or surely(width == size(x, -2))
    if fits or (is_image and not surely(x.ndim == 3 and size(x, 1) == wanted)):
        propose_flatten(x, layer, "in_features", None if fits else features)
        return "A Linear takes only the last axis, and its input has not been flattened."


def _blame_size(layer, x, axis, wanted, noun, keyword, position=0):
    got, advice = size(x, axis), None
    if is_plain(x.ndim):
        advice = _advise_on_order(x, axis, wanted)
        if keyword == "in_features" and x.ndim > 2:
            advice = _advise_on_flatten(layer, x, wanted)
    blame(layer, keyword, position)
    noun = noun_for(wanted, noun)
    mismatch("takes {} {}, but gets {}: {}", wanted, noun, got, x, help=advice)


def _path(prefix, name):
    return f"{prefix}.{name}" if prefix else name


def _prefixed(prefix, pairs):
    return iter([(_path(prefix, name), each) for name, each in pairs]) if prefix else pairs


class _Parts:
    """What `_modules` gives, which writes through to the layer."""

    def __init__(self, layer):
        self._layer = layer

    def __setitem__(self, name, part):
        setattr(self._layer, name, part)

    def __getitem__(self, name):
        return getattr(self._layer, name)

    def __iter__(self):
        return named_parts(self._layer)

    def __len__(self):
        return len(named_parts(self._layer))

    def __getattr__(self, name):
        is_reading = name in ("items", "keys", "values", "get")
        return getattr(named_parts(self._layer), name) if is_reading else unmodelled(self._layer)


class _Attributes:
    """A layer's `__dict__`, which really holds its bookkeeping and not its parts."""

    def __init__(self, layer):
        self._layer = layer

    def __contains__(self, name):
        own = attributes_of(self._layer)
        if name not in own:
            return some_bool() if name in _BOOKKEEPING or name.endswith("_hooks") else False
        return not isinstance(own[name], (Module, torch.Tensor)) or some_bool()

    def __getitem__(self, name):
        return attributes_of(self._layer)[name] if surely(name in self) else self._give_up()

    def get(self, name, default=None):
        return self[name] if name in self else default

    def _give_up(self, *args):
        """It may be used to set anything."""
        return unmodelled(self._layer)

    __iter__ = __len__ = __setitem__ = __delitem__ = __getattr__ = _give_up


class Module:
    _main_method = "forward"
    # The axes that it usually takes, by which an input is guessed. "..." is any number more.
    _input_axes = None
    _buffer_names = _unsaved_names = ()
    # A layer that has one of these of its own may save or load any keys.
    _saving_methods = ("_hides_state", "state_dict", "_save_to_state_dict", "get_extra_state")
    _loading_methods = ("_hides_state", "_load_from_state_dict", "set_extra_state")
    _forward_hooks = _forward_pre_hooks = {}
    training = True
    __call__ = call_layer
    _modules = property(_Parts)
    __dict__ = property(_Attributes)

    def __init__(self, *args, **kwargs):
        pass

    def forward(self, *args, **kwargs):
        invalid("has no `forward`", help="Check the method's spelling and its indentation.")

    @property
    def _apply_layer(self):
        has_hooks = self._forward_hooks or self._forward_pre_hooks
        return self._run_with_hooks if has_hooks else self.forward

    _run_with_hooks = run_with_hooks
    register_backward_hook = register_full_backward_hook = add_gradient_hook

    def register_forward_hook(self, hook, *, prepend=False, with_kwargs=False, always_call=False):
        return add_hook(self, "_forward_hooks", hook, prepend, with_kwargs)

    def register_forward_pre_hook(self, hook, *, prepend=False, with_kwargs=False):
        return add_hook(self, "_forward_pre_hooks", hook, prepend, with_kwargs)

    def _hide_state(self, *args, **kwargs):
        self._hides_state = True
        return some_value()

    register_state_dict_pre_hook = register_state_dict_post_hook = _hide_state
    register_load_state_dict_pre_hook = register_load_state_dict_post_hook = _hide_state
    _register_state_dict_hook = _register_load_state_dict_pre_hook = _hide_state
    _parameters = _buffers = _non_persistent_buffers_set = property(_hide_state)

    def add_module(self, name, module):
        if module is None:
            # It counts as a part all the same.
            setattr(self, name, Module())
        setattr(self, name, module)

    register_module = add_module

    def get_submodule(self, target):
        for name in target.split(".") if target else ():
            self = getattr(self, name)
        return self

    get_parameter = get_buffer = get_submodule

    def set_submodule(self, target, module, strict=False):
        put_weight(self, target, module)

    def register_parameter(self, name, param):
        setattr(self, name, param)

    def register_buffer(self, name, tensor, persistent=True):
        if name not in self._buffer_names:
            self._buffer_names += (name,)
        if not persistent or name in self._unsaved_names:
            others = [each for each in self._unsaved_names if each != name]
            self._unsaved_names = others if persistent else [*others, name]
        setattr(self, name, tensor)

    def named_buffers(self, prefix="", recurse=True):
        for path, layer in self.named_modules(prefix=prefix) if recurse else [(prefix, self)]:
            for name in layer._buffer_names:
                if getattr(layer, name, None) is not None:
                    yield _path(path, name), getattr(layer, name)

    def buffers(self, recurse=True):
        return iter([each for _, each in self.named_buffers("", recurse)])

    def named_parameters(self, prefix="", recurse=True):
        return _prefixed(prefix, named_members(self, "parameters", recurse))

    def parameters(self, recurse=True):
        return members(self, "parameters", recurse)

    def named_children(self):
        return named_members(self, "layers", False)

    def children(self):
        return members(self, "layers", False)

    def named_modules(self, *, prefix=""):
        return iter([(prefix, self), *_prefixed(prefix, named_members(self, "layers", True))])

    def modules(self):
        return iter([self, *members(self, "layers", True)])

    def state_dict(self, destination=None, prefix="", keep_vars=False):
        state = state_of(self, False, prefix, keep_vars)
        if destination is None:
            return versioned(state, state.copy())
        destination.update(state)
        return destination

    def load_state_dict(self, state_dict, strict=True, assign=False):
        policy = "error" if strict else "ignore"
        keys = load_weights(self, state_dict, policy, policy)
        if assign:
            move(self, some_text())
            if is_listed(state_dict):
                adopt_dtypes(self, survey(self)[0], state_dict)
        return keys

    def _adapt_checkpoint(self, state):
        """How its own library loads a file: the renamed dict, and options for `Misfit`."""
        return state, {}

    def apply(self, fn):
        for each in reversed(list(self.modules())):
            fn(each)
        return self

    def train(self, mode=True):
        for each in self.modules():
            each.training = mode
        return self

    def eval(self):
        return self.train(False)

    def to(self, *args, **kwargs):
        move(self, *args, **kwargs)
        # Tries the arguments on a complex tensor. If it stays complex, they named no dtype.
        dtype = torch.empty(0, dtype=torch.complex128).to(*args, **kwargs).dtype
        if dtype is torch.complex128:
            return self
        ties = survey(self)[2]
        for layer in self.modules():
            for name, each in named_members(layer, "parameters", False):
                if each.dtype.is_floating_point:
                    cast = as_parameter(each.to(dtype=dtype))
                    setattr(layer, name, cast.requires_grad_(each.requires_grad))
            for name, each in named_members(layer, "tensors", False):
                if name in layer._buffer_names and each.dtype.is_floating_point:
                    setattr(layer, name, each.to(dtype=dtype))
        for name, first in ties.items():
            put_weight(self, name, self.get_parameter(first))
        return self

    def cuda(self, device=None):
        move(self, torch.empty(0).cuda(device))
        return self

    def cpu(self):
        move(self, "cpu")
        return self

    def _apply(self, *args, **kwargs):
        move(self, some_text())
        return self

    to_empty = xpu = _apply

    def type(self, dst_type):
        return self.to(torch.empty(0, device=some_text()).type(dst_type))

    def requires_grad_(self, requires_grad=True):
        for each in self.parameters():
            each.requires_grad_(requires_grad)
        return self

    def float(self):
        return self.to(torch.float32)

    def double(self):
        return self.to(torch.float64)

    def half(self):
        return self.to(torch.float16)

    def bfloat16(self):
        return self.to(torch.bfloat16)

    def _unchanged(self, *args, **kwargs):
        return self

    zero_grad = share_memory = compile = _unchanged


class _Shell(Module):
    """It runs another model, `_wrapped`, and only adds a prefix to that one's names."""

    _wrapped = None


class OptimizedModule(_Shell):
    """What `torch.compile` makes of a model."""

    _wrapped = property(lambda self: self._orig_mod)
    # The table of layers is clearer without it.
    __call__ = forward = property(lambda self: self._orig_mod)

    def __init__(self, module):
        store_attribute(self, "_orig_mod", module)

    def __len__(self):
        return len(self._orig_mod)

    def __bool__(self):
        return bool(self._orig_mod)

    def __getattr__(self, name):
        return getattr(self._orig_mod, name)

    def __setattr__(self, name, value):
        setattr(self._orig_mod, name, value)


class DistributedDataParallel(_Shell):
    _wrapped = property(lambda self: self.module)

    def __init__(self, module, *args, **kwargs):
        self.module = module

    def forward(self, *args, **kwargs):
        # It moves the inputs to where the model is.
        forget_devices((args, kwargs))
        return self.module(*args, **kwargs)


class DataParallel(DistributedDataParallel):
    def __init__(self, module, *args, **kwargs):
        self.module = module
        if has_gpu():
            move(module, "cuda")
