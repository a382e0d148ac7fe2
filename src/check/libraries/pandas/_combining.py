"""Data frames from others."""

from typing import Any

import _data
from _checker import is_plain, some_text, surely, unmodelled
from _project import is_pinned_below

from pandas._axes import Columns, Kind, Rows, common_dtype
from pandas._frame import DataFrame, names_in
from pandas._labelled import make
from pandas._series import Series
from pandas._table import Table, along_rows


def _beside(parts: list[Columns]) -> Columns:
    are_listed = all([each.are_listed() for each in parts])
    names = [name for each in parts for name in each.names] if are_listed else None
    kinds = [kind for each in parts for kind in each.kinds]
    return Columns(names, kinds, sum([each.width for each in parts]))


def concat(objs: Any, axis: Any = 0, *, ignore_index: bool = False, sort: bool = False) -> Any:
    is_followed = _data.is_listed(objs) and surely(
        len(objs) > 0 and not sort and axis in (0, 1, "index", "columns")
    )
    if not is_followed or not all([surely(isinstance(each, Table)) for each in objs]):
        return unmodelled()
    first, parts = objs[0], [each._columns for each in objs]
    gap = sum([each._gap for each in objs])
    if not along_rows(axis):
        columns = _beside(parts)
        columns = columns.renamed(None) if ignore_index else columns
        if all([first._rows.matches(each._rows) for each in objs]):
            is_whole = all([each._rows.is_whole for each in objs])
            return make(
                DataFrame,
                first._rows if is_whole == first._rows.is_whole else first._rows.part(len(first)),
                columns,
                gap,
            )
        # Where labels differ, rows are added and filled with NaN.
        return make(DataFrame, Rows(), columns.each(lambda kind: Kind()), gap)
    rows = Rows(sum([len(each) for each in objs]), "numbered" if ignore_index else None)
    are_series = all([isinstance(each, Series) for each in objs])
    if not are_series and not all(
        [each.are_listed() and surely(each.names == parts[0].names) for each in parts]
    ):
        return make(DataFrame, rows, Columns(None, [Kind()]), gap)
    kinds = [Kind(common_dtype([each.kinds[i] for each in parts])) for i in range(parts[0].width)]
    return make(Series if are_series else DataFrame, rows, Columns(parts[0].names, kinds), gap)


def get_dummies(
    data: Any,
    prefix: Any = None,
    prefix_sep: Any = None,
    *,
    columns: Any = None,
    drop_first: bool = False,
    dtype: Any = None,
) -> Any:
    if not surely(isinstance(data, Table)):
        return unmodelled()
    usual = "uint8" if is_pinned_below("pandas", "2") else "bool"
    dummy = Kind(usual if dtype is None else _data.name_of_dtype(dtype), is_full=True)

    def dummies_for(column: Any) -> Columns:
        count = _data.named(column._kind().levels, "classes") - drop_first
        return Columns(
            [some_text()] * count if is_plain(count) else None,
            [dummy] * count if is_plain(count) else [dummy],
            count,
        )

    own = data._columns
    if isinstance(data, Series):
        return make(DataFrame, data._rows, dummies_for(data), data._gap)
    names = names_in(columns)
    if (
        columns is None
        and own.are_listed()
        and all([each.is_numeric() or surely(each.dtype == "object") for each in own.kinds])
    ):
        names = [name for name, kind in zip(own.names, own.kinds) if kind.dtype == "object"]
    if names is None:
        return data._with(columns=Columns(None, [Kind()]))
    return data._with(
        columns=_beside([own.without(names), *[dummies_for(data[name]) for name in names]])
    )
