"""`nn.Module`, and what every layer's model builds on."""

import torch
from _arrays import noun_for
from _checker import is_plain, some_text, some_value, surely, unmodelled
from _devices import forget_devices, has_gpu, move
from _layers import blame, call_layer, is_side, members, named_members, named_parts, propose_flatten
from _tensors import as_parameter, differ, invalid, mismatch, propose, require_dtype, size
from torch.nn._hooks import add_hook, ignore_hook, run_with_hooks


class Parameter:
    def __new__(cls, data=None, requires_grad=True):
        if cls is not Parameter:
            return unmodelled()
        is_float = surely(isinstance(data, torch.Tensor) and data.dtype.is_floating_point)
        if data is not None and requires_grad and not is_float:
            require_dtype(data, "floats or complex numbers")
        return as_parameter(torch.empty(0) if data is None else data).requires_grad_(requires_grad)


def Buffer(data, *, persistent=True):
    # It is not among its layer's `_buffer_names`, so we won't see it move.
    forget_devices(data)
    return data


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


class Module:
    _main_method = "forward"
    # The axes that it usually takes, by which an input is guessed. "..." is any number more.
    _input_axes = None
    _buffer_names = ()
    _forward_hooks = _forward_pre_hooks = {}
    training = True
    __call__ = call_layer
    _modules = property(_Parts)

    def __init__(self, *args, **kwargs):
        pass

    def forward(self, *args, **kwargs):
        invalid("has no `forward`", help="Check the method's spelling and its indentation.")

    @property
    def _apply_layer(self):
        has_hooks = self._forward_hooks or self._forward_pre_hooks
        return self._run_with_hooks if has_hooks else self.forward

    _run_with_hooks = run_with_hooks
    register_backward_hook = register_full_backward_hook = ignore_hook

    def register_forward_hook(self, hook, *, prepend=False, with_kwargs=False, always_call=False):
        return add_hook(self, "_forward_hooks", hook, prepend, with_kwargs)

    def register_forward_pre_hook(self, hook, *, prepend=False, with_kwargs=False):
        return add_hook(self, "_forward_pre_hooks", hook, prepend, with_kwargs)

    def add_module(self, name, module):
        setattr(self, name, module)

    register_module = add_module

    def get_submodule(self, target):
        for name in target.split("."):
            self = getattr(self, name)
        return self

    def register_parameter(self, name, param):
        setattr(self, name, param)

    def register_buffer(self, name, tensor, persistent=True):
        self._buffer_names += (name,)
        setattr(self, name, tensor)

    def named_parameters(self, prefix="", recurse=True):
        return named_members(self, "parameters", recurse)

    def parameters(self, recurse=True):
        return members(self, "parameters", recurse)

    def named_children(self):
        return named_members(self, "layers", False)

    def children(self):
        return members(self, "layers", False)

    def named_modules(self):
        return iter([("", self), *named_members(self, "layers", True)])

    def modules(self):
        return iter([self, *members(self, "layers", True)])

    def state_dict(self, *args, **kwargs):
        return some_value()

    load_state_dict = state_dict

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
        for layer in self.modules() if dtype is not torch.complex128 else ():
            for name, each in named_members(layer, "parameters", False):
                if each.dtype.is_floating_point:
                    cast = as_parameter(each.to(dtype=dtype))
                    setattr(layer, name, cast.requires_grad_(each.requires_grad))
            for name, each in named_members(layer, "tensors", False):
                if name in layer._buffer_names and each.dtype.is_floating_point:
                    setattr(layer, name, each.to(dtype=dtype))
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


class DistributedDataParallel(Module):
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
