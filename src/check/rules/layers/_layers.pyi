"""Models in any library. The rules are in functions.cpp's table; parts.h says what a layer is."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal

# "tensors" are those that are not parameters.
type MemberKind = Literal["layers", "parameters", "tensors"]

def call_layer(*args: object, **kwargs: object) -> Any:
    """A layer's `__call__`: runs its main method, and adds the call to the table of layers."""

def members(layer: object, kind: MemberKind, recurse: bool) -> Iterator[Any]:
    """What the layer holds of that kind, each once."""

def named_members(layer: object, kind: MemberKind, recurse: bool) -> Iterator[tuple[str, Any]]:
    """As `members`, each after its dotted path."""

def parts(layer: object) -> list[Any]:
    """The layers that a container holds, in order, with repeats and with any None in a list."""

def named_parts(layer: object) -> dict[str, Any]:
    """As `parts`, by their attributes' names."""

# state.h says what counts in these two. A layer's weights are unknown if it has a method or a flag
# that its `_saving_methods` (for `survey`, its `_loading_methods`) names, other than a method of
# ours. Nor are they if unknown code has had the layer, unless they are wanted `as_built`.

def state_of(
    layer: object, as_built: bool = False, prefix: str = "", keep_vars: bool = False
) -> dict[str, Any]:
    """Its `state_dict()`, which is open unless all is known."""

def survey(
    layer: object, as_built: bool = False, prefix: str = "", keep_vars: bool = True
) -> tuple[dict[str, Any], tuple[str, ...], dict[str, str]]:
    """The known weights; the prefixes of the others; and the first name for each tied one."""

def when_stored(x: Any, storer: Callable[[Any, str], object]) -> Any:
    """The tensor, such that making it a layer's attribute calls `storer(layer, name)` instead."""

def summarize(model: object, inputs: object, outputs: object, parts: Iterable[object]) -> None:
    """Adds rows to the summary of a model that is built as a graph."""

def blame(
    layer: object,
    keyword: str | None = None,
    position: int | None = None,
    value: object = None,
    instead_of: str | None = None,
) -> None:
    """For the next finding: labels the layer or its argument, and offers `value` as a fix."""

def propose_flatten(x: object, layer: object, keyword: str, value: int | None = None) -> None:
    """For the next error: offers to flatten `x` before the layer, and to give `keyword` `value`."""

def propose_size(size: int, value: int) -> str | None:
    """For the next error: offers to give an int that value. Gives that as "name=8", if it can."""

def is_side(size: int) -> bool:
    """Whether a window has slid along the axis. It is known only in a run that traces sizes."""

def warn(code: str, message: str, help: str, layer: object = None) -> None:
    """Gives a warning at the user's call, or at the one that made the layer."""

def note(message: str, vague: object = None, may_fail: bool = False) -> None:
    """Says what is not checked at the user's call, and then why `vague` is not known."""
