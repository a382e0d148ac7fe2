"""`torch.compiler`. A program is checked as it would run without it."""

from torch._modes import _unchanged
from torch.jit import is_scripting

is_compiling = is_dynamo_compiling = is_exporting = is_scripting
disable = allow_in_graph = _unchanged
