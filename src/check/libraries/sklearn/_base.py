"""What scikit-learn's transformers and models share."""

from typing import Any

from _checker import some_int, some_value, surely, unmodelled
from _data import ArrayLike, as_array
from _tensors import differ, mismatch, size
from _tracing import is_array


def array_in(data: Any) -> Any:
    """None for what may be a sparse matrix or text."""
    is_dense = surely(is_array(data)) or surely(isinstance(data, (ArrayLike, list)))
    array = as_array(data) if is_dense else None
    return array if surely(is_array(array)) else None


def table_in(X: Any) -> Any:
    table = array_in(X)
    if table is not None and surely(table.ndim != 2):
        help = "For one feature, write `.reshape(-1, 1)`. For one sample, `.reshape(1, -1)`."
        mismatch(
            "takes a table of [samples, features], but gets {}",
            table.shape,
            help=help if table.ndim == 1 else "",
        )
    return table


class Estimator:
    _gives_arrays = True

    def __init__(self, *args: Any, **options: Any) -> None:
        self._options, self.n_features_in_ = options, some_int()

    def fit(self, X: Any, y: Any = None, *args: Any, **options: Any) -> Any:
        table = table_in(X)
        self.n_features_in_ = some_int() if table is None else size(table, 1)
        return self

    def _like_fitted(self, X: Any) -> Any:
        table = table_in(X)
        if table is not None and differ(size(table, 1), self.n_features_in_):
            mismatch("was fitted on {} features, but gets {}", self.n_features_in_, table.shape)
        return table

    def set_params(self, **options: Any) -> Any:
        unmodelled(self)
        return self

    def __getattr__(self, name: str) -> Any:
        return some_value()

    set_output = set_params
