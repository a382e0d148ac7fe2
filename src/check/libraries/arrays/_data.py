"""What the loaders of data share."""

# A "gap" is what we lack of some data: an unknown int that remembers why, or else 0. It becomes a
# note only when the data becomes an array, so a program that only handles files gets none.

from copy import deepcopy
from typing import Any

import _disk
import numpy as np
from _checker import is_plain, lost, some_bool, some_int, some_text, some_value, surely
from _devices import forget_devices, is_surely_reached
from _project import find_path, names_in, read_header
from _strings import _is_known_text
from _tensors import some_tensor, variable, with_classes

NUMBERS = "bool float16 float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64".split()
_WRITTEN = "is written by the program"


class ArrayLike:
    """What is not an array but gives one, as an image or a data frame does."""

    def __array__(self) -> Any: ...


def is_known(value: object) -> bool:
    return surely(isinstance(value, object))


def is_listed(items: Any) -> bool:
    """Whether it is a list or a tuple whose length is known."""
    return surely(isinstance(items, (list, tuple))) and is_plain(len(items))


def named(size: Any, name: str) -> int:
    """The size, or a variable in place of one that is None or unknown."""
    return size if surely(isinstance(size, int) and size == size) else variable(name)


def name_of_dtype(dtype: Any) -> str | None:
    """None unless it is surely one of `NUMBERS`."""
    if surely(dtype in (int, float, bool, "int", "float", "double")):
        return np.dtype(dtype).name
    name = dtype if isinstance(dtype, str) else getattr(dtype, "name", None)
    return name if surely(name in NUMBERS) else None


def gap_of(why: str) -> int:
    return lost(some_int(), why)


def gap_in(path: Any, problem: str = "is not at hand", noun: str = "file") -> int:
    name = _disk.text_of_path(path)
    if not _is_known_text(name):
        return gap_of(f"This reads a {noun} whose name is not known.")
    return gap_of(f'The {noun} "{name}" {problem}.')


def tell(gap: int) -> None:
    """A loss becomes a note when a tensor gets a size from it."""
    np.empty([gap])


def unknown(gap: int) -> Any:
    return some_value() + gap


def array_of(shape: Any, dtype: Any, gap: int = 0) -> Any:
    """A shape or a dtype of None is left open."""
    tell(gap)
    if shape is None or dtype is None:
        return some_tensor(np.empty(0), shape, dtype, gap)
    return np.empty(shape, dtype)


def with_labels(array: Any, count: int, all_occur: bool = True) -> Any:
    """As `with_classes`, which would give TensorFlow's tensor if Keras's code called it."""
    return with_classes(array, 0, count, all_occur)


def as_array(data: Any) -> Any:
    return data.__array__() if surely(isinstance(data, ArrayLike)) else np.asarray(data)


def read(path: Any, kind: str, **options: Any) -> tuple[Any, int]:
    """The file's header and no gap, or None and a gap. An option of None or False is left out."""
    given = [
        f"{key}={each}" for key, each in options.items() if each is not None and each is not False
    ]
    question = "\n".join([kind, *given])
    found = _disk.locate(path)
    answer = None if found is None else read_header(found, question)
    if isinstance(answer, dict):
        return answer, 0
    _disk.may_raise()
    if found is None and find_path(_disk.text_of_path(path)) is not None:
        answer = _WRITTEN
    elif found is not None and not _is_known_text(question):
        answer = "is read with options that are not known"
    return None, gap_in(path, answer or "is not at hand")


def gap_in_table(path: Any, table: dict[str, Any]) -> int:
    return gap_in(path, "is too long to read to its end") if table["rows"] is None else 0


def classes_under(folder: Any) -> tuple[list[str], int]:
    """For a data set with a folder for each class: their names, and a gap."""
    found = _disk.locate(folder)
    names = [] if found is None else names_in(found) or []
    classes = (
        [each[:-1] for each in names if each[-1] == "/" and each[0] != "."]
        if len(names) < 2000
        else []
    )
    if surely(len(classes) > 0):
        return classes, 0
    _disk.may_raise()
    problem = "is not at hand" if found is None else "does not show its classes"
    gap = gap_in(folder, problem, "folder")
    return [some_text()] * gap, gap


def write(path: Any, *args: Any, **options: Any) -> None:
    """For a function that saves a file, which can then no longer be trusted."""
    _disk.may_raise()
    _disk.change(path)


def write_second(value: Any, path: Any = None, *args: Any, **options: Any) -> None:
    """As `write`, where the path comes second, or has a name that varies."""
    for each in (path, *options.values()):
        write(each)


def save(value: Any, path: Any) -> None:
    """As `write`, but `restore` then gives the value."""
    name, value = _disk.name_of(path), deepcopy(value)
    forget_devices(value)
    if not is_surely_reached() and (name in _disk.saved or _disk.locate(path) is not None):
        before = _disk.saved[name] if name in _disk.saved else unknown(gap_in(path, _WRITTEN))
        value = value if some_bool() else before
    write(path)
    _disk.keep(name, value)


def restore(path: Any, unpack: Any) -> Any:
    """What the program has saved there, or else what `unpack` makes of the checkpoint's header."""
    name = _disk.name_of(path)
    if name != "" and name in _disk.saved:
        return deepcopy(_disk.saved[name])
    header, gap = read(path, "checkpoint")
    if header is not None and "" in _disk.saved:
        return unknown(gap_in(path, "may be written by the program"))
    return unknown(gap) if header is None else unpack(header)


class Archive(some_value()):  # pyrefly: ignore[invalid-inheritance]
    """A file's tensors by name. Its unknown base makes any other use unknown."""

    def __init__(self, tensors: dict[str, Any]) -> None:
        self._tensors = tensors

    def __getitem__(self, name: Any) -> Any:
        return self._tensors.get(
            str(name), lost(some_value(), "This is not one of the file's tensors.")
        )

    def __enter__(self) -> Any:
        return self

    def close(self, *exception: Any) -> None: ...

    __exit__ = close


def stored_tensor(library: Any, dtype: Any, shape: Any) -> Any:
    if (
        dtype in NUMBERS
        or dtype in ("complex64", "complex128")
        or (dtype == "bfloat16" and library is not np)
    ):
        return library.empty(shape, dtype=getattr(library, dtype))
    return lost(some_value(), "The checker does not model the dtype of this stored tensor.")


def tensors_in(header: dict[str, Any], library: Any) -> dict[str, Any]:
    return {name: stored_tensor(library, dtype, shape) for name, dtype, shape in header["tensors"]}
