"""TorchScript, which we take to be Python."""

from torch._modes import _unchanged

_overload_method = script = script_if_tracing = ignore = export = unused = interface = _unchanged


def is_scripting():
    return False


is_tracing = is_scripting


def annotate(the_type, the_value):
    return the_value


def trace(func, example_inputs=None, **options):
    return func
