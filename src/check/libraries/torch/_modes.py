"""Switches, which mostly have no bearing on a type."""

import torch
from _checker import some_bool, some_float, some_int
from _tensors import set_mode

inf = float("inf")
nan = float("nan")
pi = 3.141592653589793
GradScaler = torch.amp.GradScaler


def _unchanged(function=None, *args, **kwargs):
    """A decorator that does nothing, whether or not it is given options."""
    return function if callable(function) else lambda function: function


compile = _unchanged


class no_grad:
    def __init__(self, mode=None):
        self.function = mode if callable(mode) else None

    def __enter__(self):
        pass

    def __call__(self, *args, **kwargs):
        return args[0] if self.function is None else self.function(*args, **kwargs)


enable_grad = inference_mode = set_grad_enabled = no_grad


class autocast(no_grad):
    def __init__(self, device_type=None, dtype=None, enabled=True, cache_enabled=None):
        self.function, self.enabled = None, enabled

    def __enter__(self):
        set_mode(autocast=self.enabled)

    def __exit__(self, *exception):
        set_mode(autocast=False)

    def __call__(self, function):
        def run(*args, **kwargs):
            with self:
                return function(*args, **kwargs)

        return run


def get_default_dtype():
    return torch.empty(0).dtype


def set_default_dtype(d):
    set_mode(default_float=d)


def set_default_tensor_type(t):
    set_mode(
        default_float=torch.float64
        if isinstance(t, str) and "Double" in t
        else getattr(t, "dtype", None)
    )


class finfo:
    def __init__(self, type=None):
        self.min = self.max = self.eps = self.tiny = some_float()


class iinfo:
    def __init__(self, type):
        self.min = self.max = self.bits = some_int()


def is_grad_enabled():
    return some_bool()


def _assert(condition, message):
    assert condition, message
