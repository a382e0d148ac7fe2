"""Arrays from files."""

from typing import Any

import _data
import _disk
import numpy as np
from _checker import is_plain, surely, unmodelled
from _tensors import sizes_of, variable


class _NpzFile(_data.Archive):
    @property
    def files(self) -> list[str]:
        return list(self._tensors)


def load(
    file: Any, mmap_mode: Any = None, allow_pickle: bool = False, *args: Any, **options: Any
) -> Any:
    header, gap = _data.read(file, "tensors")
    if header is None:
        is_array = surely(_disk.text_of_path(file).endswith(".npy") and not allow_pickle)
        return _data.array_of(None, None, gap) if is_array else _data.unknown(gap)
    arrays = _data.tensors_in(header, np)
    if header["format"] == "npz":
        return _NpzFile(arrays)
    return arrays[""] if header["format"] == "npy" else unmodelled()


def save(file: Any, *args: Any, **arrays: Any) -> None:
    for ending in ("", ".npy", ".npz"):
        _data.write(_disk.text_of_path(file) + ending)


savez = savez_compressed = save


def savetxt(fname: Any, *args: Any, **options: Any) -> None:
    _data.write(fname)


def _is_numeric(dtype: Any) -> bool:
    return _data.name_of_dtype(dtype) is not None


def loadtxt(
    fname: Any,
    dtype: Any = float,
    comments: Any = "#",
    delimiter: Any = None,
    converters: Any = None,
    skiprows: int = 0,
    usecols: Any = None,
    unpack: bool = False,
    ndmin: int = 0,
    encoding: Any = None,
    max_rows: Any = None,
) -> Any:
    if not _is_numeric(dtype) or not surely(comments is None or isinstance(comments, str)):
        return unmodelled()
    table, gap = _data.read(
        fname,
        "table",
        delimiter=delimiter,
        comment=comments,
        skip=skiprows,
        limit=max_rows,
        encoding=encoding,
    )
    rows, columns = None, None if usecols is None else len(sizes_of(usecols))
    if table is not None and table["is_ragged"] and columns is None:
        gap = _data.gap_in(fname, "has rows of different lengths")
    elif table is not None:
        rows, columns = table["rows"], columns or len(table["columns"])
        gap = _data.gap_in_table(fname, table)
    # Axes of one are dropped, so the rank depends on the number of columns.
    if not is_plain(columns) and not surely(ndmin == 2):
        return _data.array_of(None, dtype, gap)
    shape = [_data.named(rows, "rows"), _data.named(columns, "columns")]
    if ndmin != 2:
        shape = [each for each in shape if not surely(each == 1)] or [1] * ndmin
    return _data.array_of(shape[::-1] if unpack else shape, dtype, gap)


def genfromtxt(
    fname: Any,
    dtype: Any = float,
    comments: Any = "#",
    delimiter: Any = None,
    skip_header: int = 0,
    *,
    converters: Any = None,
    missing_values: Any = None,
    filling_values: Any = None,
    **options: Any,
) -> Any:
    is_simple = all(
        [name in ("usecols", "unpack", "ndmin", "encoding", "max_rows") for name in options]
    )
    if not surely(
        is_simple and converters is None and (delimiter is None or isinstance(delimiter, str))
    ):
        return unmodelled()
    return loadtxt(fname, dtype, comments, delimiter, None, skip_header, **options)


def _elements_in(file: Any, dtype: Any, offset: int) -> tuple[int, int]:
    header, gap = _data.read(file, "bytes")
    if header is not None and header["length"] > 0:
        return (header["length"] - offset) // np.dtype(dtype).itemsize, 0
    return variable("length"), gap if header is None else _data.gap_in(file, "is empty")


def fromfile(file: Any, dtype: Any = float, count: int = -1, sep: str = "", offset: int = 0) -> Any:
    if not _is_numeric(dtype) or not surely(sep == ""):
        return unmodelled()
    length, gap = _elements_in(file, dtype, offset)
    if count >= 0:
        length = min(count, length) if is_plain(length) else count
    return _data.array_of([length], dtype, gap)


class memmap(np.ndarray):
    def __new__(
        cls,
        filename: Any,
        dtype: Any = "uint8",
        mode: str = "r+",
        offset: int = 0,
        shape: Any = None,
        order: str = "C",
    ) -> Any:
        if not _is_numeric(dtype):
            return unmodelled()
        if shape is None:
            return fromfile(filename, dtype, offset=offset)
        if not surely(mode in ("r", "c")):
            _data.write(filename)
        return np.empty(shape, dtype)
