"""Switches, which mostly have no bearing on a type."""

import torch
from _checker import new_instance, some_bool, some_float, some_int, some_text, surely
from _devices import is_surely_reached, swap_recording
from _tensors import set_mode

inf = float("inf")
nan = float("nan")
pi = 3.141592653589793
GradScaler = torch.amp.GradScaler
_dynamo = torch.compiler
# For each `autocast` that is running, whether it or one around it is enabled.
_autocasts = [False]


def _unchanged(function=None, *args, **kwargs):
    """A decorator that does nothing, whether or not it is given options."""
    return function if callable(function) else lambda function: function


def compile(model=None, *, disable=False, **options):
    if surely(isinstance(model, torch.nn.Module) and not disable):
        return torch.nn._module.OptimizedModule(model)
    return model if callable(model) else lambda model: compile(model, disable=disable)


class _Context:
    """It also serves as a decorator."""

    def __init__(self, *args, **kwargs):
        pass

    def __enter__(self):
        pass

    def __call__(self, function):
        def run(*args, **kwargs):
            with self:
                return function(*args, **kwargs)

        return run


class no_grad(_Context):
    _records = False
    # What each `with` that is running has to restore.
    _outer = ()

    def __new__(cls, mode=None):
        return cls()(mode) if surely(callable(mode)) else new_instance(cls)

    def __enter__(self):
        self._outer = (swap_recording(self._records), self._outer)

    def __exit__(self, *exception):
        records, self._outer = self._outer
        swap_recording(records)

    def __call__(self, function):
        # A function is marked, so that it stays the user's own. Anything else is wrapped.
        if surely(self._records):
            return function
        if not surely(hasattr(function, "__call__")):
            function.__without_gradients__ = True
        is_marked = surely(getattr(function, "__without_gradients__", False))
        return function if is_marked else super().__call__(function)


class enable_grad(no_grad):
    _records = True


inference_mode = no_grad


class set_grad_enabled(no_grad):
    def __init__(self, mode):
        self._records = mode
        self._before = swap_recording(mode and is_surely_reached())

    def __enter__(self):
        self._take_back()
        super().__enter__()

    def __call__(self, function):
        self._take_back()
        return super().__call__(function)

    def _take_back(self):
        """It has taken effect already, since it may be called as a function."""
        if self._before is not None:
            swap_recording(self._before)
        self._before = None


class autocast(_Context):
    def __init__(self, device_type=None, dtype=None, enabled=True, cache_enabled=None):
        self.enabled = enabled

    def __enter__(self):
        # Within one that is enabled, dtypes stay in doubt whatever an inner one says.
        if not surely(_autocasts[-1]):
            set_mode(autocast=self.enabled)
        _autocasts.append(_autocasts[-1] or self.enabled)

    def __exit__(self, *exception):
        _autocasts.pop()
        if not surely(_autocasts[-1]):
            set_mode(autocast=False)


def is_autocast_enabled(device_type=None):
    return _autocasts[-1] and some_bool()


def get_default_dtype():
    return torch.empty(0).dtype


def set_default_dtype(d):
    set_mode(default_float=d)


def set_default_tensor_type(t):
    if isinstance(t, str):
        torch.set_default_device("cuda" if "cuda" in t else "cpu")
    else:
        torch.set_default_device(getattr(t, "_device_name", some_text()))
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
    if surely(not condition):
        raise AssertionError(message)
