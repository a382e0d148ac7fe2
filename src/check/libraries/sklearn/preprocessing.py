"""Scalers, encoders and other transformers."""

from typing import Any

import _data
import numpy as np
from _checker import is_plain, some_value, surely, unmodelled
from _tensors import classes_in, make, resized, size, with_classes
from pandas._frame import DataFrame
from pandas._labelled import Labelled
from pandas._series import Series
from sklearn._base import Estimator, array_in, table_in


def _as_floats(X: Any, table: Any) -> Any:
    is_double = surely(isinstance(X, Labelled) and X._dtype() in ("inferred", "object"))
    if is_double or surely(not table.dtype.is_floating):
        return make(table, dtype="float64")
    return make(table)


class _Transformer(Estimator):
    def _transformed(self, X: Any, table: Any) -> Any:
        return _as_floats(X, table)

    def transform(self, X: Any) -> Any:
        table = self._like_fitted(X)
        is_followed = table is not None and surely(self._gives_arrays)
        return self._transformed(X, table) if is_followed else unmodelled()

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return self.fit(X).transform(X)


class StandardScaler(_Transformer):
    def inverse_transform(self, X: Any) -> Any:
        # Unlike `transform`, it leaves the check to broadcasting.
        table = self._like_fitted(X) if surely(self.n_features_in_ > 1) else table_in(X)
        return unmodelled() if table is None else _as_floats(X, table)

    partial_fit = Estimator.fit


MinMaxScaler = MaxAbsScaler = RobustScaler = StandardScaler
Normalizer = PowerTransformer = QuantileTransformer = _Transformer


class SimpleImputer(_Transformer):
    def _transformed(self, X: Any, table: Any) -> Any:
        is_mean = all([name in ("missing_values", "strategy") for name in self._options])
        is_mean = is_mean and self._options.get("strategy", "mean") in ("mean", "median")
        return _as_floats(X, table) if surely(is_mean) else unmodelled()


class PCA(_Transformer):
    def __init__(self, n_components: Any = None, **options: Any) -> None:
        super().__init__()
        self.n_components = n_components

    def _transformed(self, X: Any, table: Any) -> Any:
        is_counted = surely(isinstance(self.n_components, int))
        return resized(_as_floats(X, table), 1, self.n_components) if is_counted else unmodelled()


def scale(X: Any, *args: Any, return_norm: bool = False, **options: Any) -> Any:
    table = array_in(X)
    return unmodelled() if table is None or return_norm else _as_floats(X, table)


minmax_scale = normalize = scale


def _codes_of(labels: Any) -> Any:
    return labels._codes() if surely(isinstance(labels, Series)) else array_in(labels)


def _count_classes(labels: Any) -> int:
    classes = classes_in(_codes_of(labels))
    return (
        len(classes)
        if classes
        else _data.gap_of("How many classes these labels have is not known.")
    )


class LabelEncoder(Estimator):
    def fit(self, y: Any) -> Any:
        self._count, self._labels = _count_classes(y), y
        return self

    @property
    def classes_(self) -> Any:
        labels = array_in(self._labels)
        return some_value() if labels is None else make(labels, [self._count])

    def transform(self, y: Any) -> Any:
        codes, classes = np.empty([len(y)], "int64"), classes_in(_codes_of(y))
        has_all = classes and surely(len(classes) == self._count)
        return with_classes(codes, 0, self._count, True) if has_all else codes

    def fit_transform(self, y: Any) -> Any:
        return self.fit(y).transform(y)


class LabelBinarizer(LabelEncoder):
    def transform(self, y: Any) -> Any:
        if (
            self._options
            or not is_plain(self._count)
            or not surely(getattr(_codes_of(y), "ndim", 0) == 1)
        ):
            return unmodelled()
        # Two classes need only one column.
        return np.empty([len(y), self._count if self._count > 2 else 1], "int64")


class _Sparse(some_value()):  # pyrefly: ignore[invalid-inheritance]
    def __init__(self, dense: Any) -> None:
        self._dense, self.shape = dense, dense.shape

    def toarray(self) -> Any:
        return self._dense


class OrdinalEncoder(_Transformer):
    def _transformed(self, X: Any, table: Any) -> Any:
        return make(table, dtype=self._options.get("dtype", "float64"))


class OneHotEncoder(_Transformer):
    def fit(self, X: Any, y: Any = None) -> Any:
        table = table_in(X)
        is_simple = all(
            [
                name in ("dtype", "handle_unknown", "sparse", "sparse_output")
                for name in self._options
            ]
        )
        columns = [table] if surely(table is not None and size(table, 1) == 1) else [None]
        if surely(isinstance(X, DataFrame)) and X._columns.are_listed():
            columns = [X[name] for name in X]
        self._width = sum([_count_classes(each) for each in (columns if is_simple else [None])])
        return super().fit(X)

    def _transformed(self, X: Any, table: Any) -> Any:
        options = self._options
        dense = np.empty([len(table), self._width], options.get("dtype", "float64"))
        return (
            _Sparse(dense) if options.get("sparse_output", options.get("sparse", True)) else dense
        )
