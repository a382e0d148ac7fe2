"""Keras's symbolic tensors, and the graph that they form. The rules are in functions.cpp's table.

A structure is a value, or nested lists, tuples and dicts of values.
"""

from collections.abc import Callable, Sequence
from typing import Any

from _tensors import DType, Tensor

# A call that made symbolic tensors: what was called, its arguments and its keywords.
type Step = tuple[Any, tuple[Any, ...], dict[str, Any]]

def operate(symbol: str, *operands: object) -> Tensor:
    """Applies an operator such as "+" or "[]", and records a step if an operand is symbolic."""

def promoted(*operands: object) -> list[Tensor]:
    """The operands as TensorFlow's tensors, of the one dtype that Keras promotes them to."""

def converted(structure: object, dtype: DType = None, rows: int | None = None) -> Any:
    """Arrays become tensors, floats take the dtype, and each tensor has that many rows."""

def as_weight(x: Tensor) -> Tensor:
    """A `keras.Variable` of the tensor's type."""

def as_data(structure: object) -> Any:
    """The structure, with a tensor of TensorFlow's in place of each symbolic one."""

def is_symbolic(structure: object) -> bool:
    """Whether any tensor in it only stands for the data that a model will be given."""

def record(
    outputs: object,
    operation: Callable[..., object],
    args: Sequence[object],
    kwargs: dict[str, Any],
    symbolic: bool,
) -> Any:
    """The outputs, marked with the step that made them, and made symbolic if that is asked."""

def step_of(x: object) -> Step | None:
    """The step that made a tensor, if one was recorded."""

def steps_between(inputs: object, outputs: object) -> list[Step] | None:
    """In Keras's order, the farthest from the outputs first. None if the way is lost."""

def replay(steps: Sequence[Step], inputs: object, outputs: object, values: object) -> Any:
    """Takes the steps again, and gives what the outputs are when the inputs have these values."""
