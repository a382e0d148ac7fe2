"""TorchScript, which we take to be Python."""

import torch
from _checker import nothing, some_text, surely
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


def trace(func, example_inputs=None, **options):
    return script(func)
