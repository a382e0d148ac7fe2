"""Data frames from files."""

from typing import Any

import _data
from _checker import surely, unmodelled

from pandas._axes import INFERRED, Columns, Kind, Rows
from pandas._frame import DataFrame, names_in
from pandas._labelled import make

# Options that change nothing that we know of a table, and those that change only its dtypes.
_HARMLESS = ("engine", "float_precision", "low_memory", "memory_map")
_CONVERTING = (
    "converters date_format date_parser dayfirst decimal dtype_backend false_values "
    "keep_default_na na_filter na_values parse_dates thousands true_values"
).split()
_SPACES = (r"\s+", " +", r"\s*")


def _chosen(columns: Columns, usecols: Any) -> Columns:
    """They keep the file's order."""
    wanted = names_in(usecols)
    if wanted is None or not columns.are_listed():
        return columns.unlisted(None if wanted is None else len(wanted))
    return columns.at(
        [i for i in range(columns.width) if i in wanted or columns.names[i] in wanted]
    )


def read_csv(
    filepath_or_buffer: Any,
    sep: Any = ",",
    *,
    delimiter: Any = None,
    header: Any = "infer",
    names: Any = None,
    index_col: Any = None,
    usecols: Any = None,
    dtype: Any = None,
    skiprows: Any = None,
    nrows: Any = None,
    comment: Any = None,
    encoding: Any = None,
    skipinitialspace: bool = False,
    delim_whitespace: bool = False,
    **options: Any,
) -> Any:
    has_one_header = surely(header in (None, "infer") or isinstance(header, int))
    if not has_one_header or any(
        [name in options for name in ("chunksize", "iterator", "squeeze")]
    ):
        return unmodelled()
    path, sep = filepath_or_buffer, delimiter or sep
    is_spaced = delim_whitespace or sep in _SPACES
    is_followed = surely(
        (is_spaced or (isinstance(sep, str) and (len(sep) == 1 or sep in ("::", ", "))))
        and header in (None, "infer", 0)
        and isinstance(skiprows or 0, int)
        and all([name in _HARMLESS or name in _CONVERTING for name in options])
    )
    is_named = header == 0 or (header == "infer" and names is None)
    if not is_followed:
        table, gap = (
            None,
            _data.gap_in(path, "is read with options that the checker does not follow"),
        )
    else:
        table, gap = _data.read(
            path,
            "table",
            delimiter=None if is_spaced else sep,
            named=is_named,
            skip=skiprows,
            limit=nrows,
            comment=comment,
            encoding=encoding,
            trim=skipinitialspace,
        )
    if table is None:
        rows, columns = Rows(None, "numbered"), Columns(None, [Kind(INFERRED)])
    else:
        found = table["columns"]
        rows, gap = Rows(table["rows"], "numbered", True), _data.gap_in_table(path, table)
        columns = Columns(
            [each[0] for each in found] if is_named else list(range(len(found))),
            [Kind(each[1] or INFERRED, *each[2:]) for each in found],
        )
    if any([name in _CONVERTING for name in options]):
        columns = columns.each(lambda kind: Kind())
    if names is not None:
        given = names_in(names)
        if not surely(len(given or ()) == columns.width):
            # Columns with no name become the index, and names with no column are filled in.
            rows = rows if table is None else Rows(rows.count)
            columns = columns.unlisted() if given is None else columns.unlisted().called(given)
        columns = columns.renamed(given)
    if usecols is not None:
        columns = _chosen(columns, usecols) if names is None else columns.unlisted(len(usecols))
    frame = make(DataFrame, rows, columns, gap)
    if surely(isinstance(dtype, dict)) and not all([columns.has(name) for name in dtype]):
        frame = frame.replace()
    elif dtype is not None:
        frame = frame.astype(dtype)
    if index_col is None or index_col is False:
        return frame
    is_place = surely(isinstance(index_col, int)) and columns.are_listed()
    return frame.set_index(columns.names[index_col] if is_place else index_col)


def read_table(filepath_or_buffer: Any, sep: Any = "\t", **options: Any) -> Any:
    return read_csv(filepath_or_buffer, sep, **options)


def read_excel(io: Any, sheet_name: Any = 0, *, engine: Any = None) -> Any:
    if not surely(isinstance(sheet_name, (int, str))):
        return unmodelled()
    gap = _data.gap_in(io, "is in a format that the checker does not read")
    return make(DataFrame, Rows(None, "numbered"), Columns(None, [Kind()]), gap)
