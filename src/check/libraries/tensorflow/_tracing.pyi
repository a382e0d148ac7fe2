"""Nests of tensors, and running a function as TensorFlow traces it. See tracing.cpp."""

from collections.abc import Callable
from typing import Any

from _tensors import Tensor

def is_array(x: object) -> bool:
    """Whether it is a tensor of any library, NumPy included."""

def is_tensor(x: object) -> bool:
    """Whether it is a tensor of a library that traces."""

def is_variable(x: object) -> bool:
    """Whether it is a weight."""

def flatten(structure: object, expand_composites: bool = False) -> list[Any]:
    """The leaves of nested lists, tuples and dicts."""

def map_structure(func: Callable[..., object], *structure: object) -> Any:
    """Calls the function with one leaf of each structure. The result is nested as the first is."""

def gradient_of(source: Tensor) -> Tensor | None:
    """A tensor of the same type; None for a dtype that has no gradient."""

def traced(*args: object, **kwargs: object) -> Any:
    """Calls the first argument with the rest, while a batch may be None. With none, that lasts."""

def traced_as_a_whole(*args: object, **kwargs: object) -> Any:
    """As `traced`, but an error is shown at the call, for where Keras hides the failing line."""
