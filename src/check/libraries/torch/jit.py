"""TorchScript, which we take to be Python."""

import torch
from _checker import nothing, some_text, surely
from torch._examples import as_arguments
from torch._modes import _unchanged

_overload_method = script_if_tracing = ignore = export = unused = interface = _unchanged


def is_scripting():
    return False


is_tracing = is_scripting


def annotate(the_type, the_value):
    return the_value


def script(obj, *args, **options):
    if surely(isinstance(obj, torch.nn.Module)):
        obj.save, obj.code, obj.graph = nothing, some_text(), torch.Graph
    return obj


def trace(func, example_inputs=None, *, example_kwarg_inputs=None, **options):
    if example_inputs is not None:
        inputs = as_arguments(example_inputs)
        func(*inputs)
    elif example_kwarg_inputs is not None:
        func(**example_kwarg_inputs)
    return script(func)
