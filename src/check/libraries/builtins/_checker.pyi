"""What our own Python may ask of the interpreter. The rules are in functions.cpp's table.

A value may be only partly known: `some_int()` is an int, but nobody knows which. An `if` on such a
value runs both branches and joins their results. That is right for computing a result, but a
refusal needs certainty, so write `if surely(rate < 0): raise …`, which passes over a rate that is
unknown. `not surely(x)` is therefore weaker than `surely(not x)`.
"""

from collections.abc import Iterator, Sequence
from typing import Any

def surely(condition: object) -> bool:
    """Whether the condition is known to hold. False where it may not."""

def is_plain(number: object) -> bool:
    """Whether it is an int whose value is known, and neither a named size nor an unknown one."""

def unmodelled(*changed: object) -> Any:
    """Gives up on the user's call: an unknown value, with a note. The arguments are forgotten."""

def lost[T](value: T, why: str) -> T:
    """The value, with a sentence that says why no more is known of it."""

def forget(value: object) -> None:
    """From now on, what the collection or the object holds is unknown."""

def some_value() -> Any:
    """A value of which nothing is known. Unlike `unmodelled`, it gives no note."""

def some_text() -> str:
    """A string whose characters are unknown."""

def some_int() -> int:
    """An int whose value is unknown."""

def some_float() -> float:
    """A float whose value is unknown."""

def some_bool() -> bool:
    """A bool whose value is unknown, so that an `if` on it takes both branches."""

def nothing(*args: object, **kwargs: object) -> None:
    """Takes any arguments and does nothing, at less cost than a function in Python."""

def new_instance(*args: object, **kwargs: object) -> Any:
    """`object.__new__`: an instance of the first argument, without attributes."""

def attributes_of(object: object) -> dict[str, Any]:
    """A copy of the `__dict__` of an instance, a class or a module."""

def load_attribute(object: object, name: str) -> Any:
    """`object.__getattribute__`, which passes over the class's own `__getattribute__`."""

def store_attribute(object: object, name: str, value: object) -> None:
    """`object.__setattr__`, which passes over the class's own `__setattr__`."""

def store_aside(object: object, name: str, value: object) -> None:
    """As `store_attribute`, but it passes over a layer's base too, and so may add no part."""

def keys_of(iterable: object) -> list[Any]:
    """A dict's keys as a list, whose operators are unknown since they are a set's."""

def shallow_copy[T](object: T) -> T:
    """A new collection or instance that holds the same values."""

def may_catch(function: object) -> bool:
    """Whether it has a `try` with a handler that does not end in `raise`."""

def send[T](iterator: Iterator[T], value: object) -> T:
    """A generator's `send`."""

def named_tuple(class_: type | None, names: Sequence[str], values: Sequence[object]) -> Any:
    """A tuple of that class, whose items are also its attributes."""

def parameter_names(function: object) -> tuple[str, ...]:
    """Those of a function or a bound method, with "**" if it takes any keyword."""

def list_parameters(function: object) -> tuple[tuple[Any, ...], ...]:
    """Each one's name, stars, and default if it has one. Unknown for a function of ours."""

def constructor_arguments(instance: object) -> dict[str, Any]:
    """The parameters of its running `__init__` methods, with their present values."""

def refill(collection: object, other: object) -> None:
    """Replaces what a list, a dict or a set holds with the contents of another of its type."""
