"""What the libraries' own Python builds tensors with. The rules are in helpers.cpp's table.

A size is an int that may be known, named (`batch`, `2 * d`) or unknown. A program must work
whatever size a name has, so `n != 3` is neither true nor false, and `surely(n != 3)` would let the
mistake pass. For sizes that must be equal, write `if differ(a, b): mismatch(…)`. `differ` holds for
`n` against 3 and for `n` against `m`, but never for an unknown size. It also notes the pair, so
that the checker can run again on an assumption that makes them equal; ask it only when about to
fail.

A result belongs to the library of the first tensor among the arguments.
"""

from collections.abc import Sequence
from typing import Any, Literal, NoReturn

# Each library's class has its own methods, most of which are in C++.
type Tensor = Any
type DType = Any
type Sizes = int | Sequence[int]
# The descriptions of the sets in rules/dtype_sets.h.
type DTypeKind = Literal[
    "bool",
    "bool or integers",
    "complex numbers",
    "floats",
    "floats or complex numbers",
    "floats, complex numbers, int32 or int64",
    "floats, int32 or int64",
    "int32 or int64",
    "int64",
    "integers",
    "numbers",
    "real numbers",
    "real numbers or bool",
    "signed numbers",
]

def make(like: Tensor, shape: Sizes | None = None, dtype: DType = None) -> Tensor:
    """A new tensor, with the library, the shape and the dtype of `like` unless they are given."""

def resized(x: Tensor, axis: int, size: int) -> Tensor:
    """A new tensor, with another size along one axis."""

def narrowed(x: Tensor, axis: int, size: int) -> Tensor:
    """As `resized`, but a view that keeps the strides."""

def appended(x: Tensor, size: int, dtype: DType = None) -> Tensor:
    """A new tensor with one more axis at the end, even if the rank is unknown."""

def some_tensor(
    like: Tensor, shape: Sizes | None = None, dtype: DType = None, why: str | int = ""
) -> Tensor:
    """Of `like`'s library, with what is not given left open. `why` is a note, or a lost int."""

def variable(name: str) -> int:
    """A new size that a requirement may bind. Only "channels", "columns" and "" may be 1."""

def as_parameter(x: Tensor) -> Tensor:
    """The tensor as a weight, which counts among a model's parameters."""

def scrambled(x: Tensor) -> Tensor:
    """The tensor with unknown strides, so that no `view` of it is refused."""

def broadcast(*operands: object) -> Tensor:
    """The result of an elementwise function of the operands that are not None."""

def compare(*operands: object) -> Tensor:
    """As `broadcast`, with a warning if two operands both stretch, as in a loss by mistake."""

def select(condition: Tensor, x: object, y: object) -> Tensor:
    """The result of `where`."""

def slide(
    x: Tensor,
    count: int,
    kernel_size: Sizes,
    stride: Sizes,
    padding: Sizes | None,
    dilation: Sizes,
    ceil_mode: bool | None = None,
    first_axis: int | None = None,
) -> Tensor:
    """A window's positions along `count` axes, by default the last. A padding of None is "same"."""

def in_place(x: Tensor, result: Tensor = None) -> Tensor:
    """Writes the result into `x`, which it must fit. Without one, only forgets the elements."""

def become(x: Tensor, other: Tensor) -> Tensor:
    """From now on `x` is the other tensor, wherever it is held."""

def with_classes(x: Tensor, first: int, stop: int, all_occur: bool = False) -> Tensor:
    """The tensor, with elements from `range(first, stop)`: at random, or each sure to occur."""

def with_unfit_target(loss: Tensor, dtype: DType) -> Tensor:
    """The loss, which has no gradient because its target is of that dtype."""

def require_gradient(loss: Tensor) -> None:
    """Fails if it comes from such a loss."""

def classes_in(x: object, reaching: int | None = None) -> range | None:
    """The range of its elements, if each surely occurs, or else one from `reaching` up."""

def size(x: Tensor, axis: int) -> int:
    """The size along an axis. It is unknown, and never None, where `x.shape` has None."""

def axis_of(x: Tensor, axis: int, added: int = 0) -> int:
    """The axis counted from 0, where `added` more may be named. It fails if out of range."""

def dims(x: Tensor) -> tuple[int, ...]:
    """All the sizes, as `size` gives them. If the rank is unknown, so is the tuple's length."""

def sizes_of(*sizes: Sizes | Tensor) -> tuple[int, ...]:
    """Sizes as one tuple, whether they are given one by one, as a list or in a tensor."""

def item(x: Tensor, index: object = None) -> Any:
    """The one element, as a Python number. An index is not modelled."""

def set_mode(default_float: DType = None, autocast: bool | None = None) -> None:
    """Changes the modes that are given, for the rest of the run."""

def is_shape(value: object) -> bool:
    """Whether it is a tensor's `shape`, and not only a tuple like it."""

def differ(a: Sizes, b: Sizes) -> bool:
    """Whether two sizes, or two lists of them, may be unequal. The caller must then fail."""

def require_rank(x: Tensor, least: int, most: int | None = None) -> None:
    """Fails if the rank is known, and outside these bounds."""

def require_dtype(x: Tensor, wanted: DTypeKind | Tensor) -> None:
    """Fails unless the dtype is of that kind, or is the other tensor's."""

def users_name(x: Tensor, otherwise: str) -> str:
    """The user's code for the tensor, in backticks; or else the words that are given."""

def propose(x: Tensor, code: str) -> None:
    """For the error that follows: offers a fix that appends this code to the operand."""

def mismatch(message: str, *values: object, help: str = "") -> NoReturn:
    """Fails with `shape-mismatch`. The message follows the callee's name, with `{}` for a value."""

def invalid(message: str, *values: object, help: str = "") -> NoReturn:
    """As `mismatch`, with `invalid-argument`."""
