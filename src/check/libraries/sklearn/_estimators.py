"""Classifiers, regressors and clusterers."""

from typing import Any

import numpy as np
from _checker import some_float, some_int, surely, unmodelled
from _tensors import classes_in, differ, make, mismatch
from sklearn._base import Estimator, array_in, table_in


class _Model(Estimator):
    _labels: Any = None

    def fit(self, X: Any, y: Any = None, *args: Any, **options: Any) -> Any:
        table, self._labels = table_in(X), array_in(y)
        if table is not None and self._labels is not None and differ(len(table), len(self._labels)):
            mismatch(
                "needs a label for each sample, but gets {} and {}", table.shape, self._labels.shape
            )
        return super().fit(X)

    def predict(self, X: Any) -> Any:
        table, labels = self._like_fitted(X), self._labels
        # Some models keep a column of labels as a column, and some don't.
        if table is None or labels is None or not surely(labels.ndim == 1 or labels.shape[1] > 1):
            return unmodelled()
        return self._typed(make(labels, [len(table), *labels.shape[1:]]), table)

    def _typed(self, result: Any, table: Any) -> Any:
        return result

    def score(self, X: Any, y: Any = None, **options: Any) -> float:
        self._like_fitted(X)
        return some_float()


def _as_doubles(result: Any, table: Any) -> Any:
    """Some models keep float32, and some don't."""
    return (
        make(result, dtype="float64")
        if surely(table.dtype.name in ("float64", "int64"))
        else unmodelled()
    )


class _Classifier(_Model):
    def predict_proba(self, X: Any) -> Any:
        table, classes = self._like_fitted(X), classes_in(self._labels)
        if table is None or not surely(self._labels is not None and self._labels.ndim == 1):
            return unmodelled()
        return _as_doubles(np.empty([len(table), len(classes) if classes else some_int()]), table)


class _Regressor(_Model):
    def _typed(self, result: Any, table: Any) -> Any:
        return _as_doubles(result, table)


class KMeans(Estimator):
    def predict(self, X: Any) -> Any:
        table = self._like_fitted(X)
        return unmodelled() if table is None else np.empty([len(table)], "int32")

    def fit_predict(self, X: Any, y: Any = None) -> Any:
        return self.fit(X).predict(X)


AdaBoostClassifier = DecisionTreeClassifier = ExtraTreesClassifier = GaussianNB = _Classifier
GradientBoostingClassifier = KNeighborsClassifier = LinearSVC = LogisticRegression = _Classifier
MLPClassifier = MultinomialNB = Perceptron = RandomForestClassifier = SGDClassifier = SVC = (
    _Classifier
)
DecisionTreeRegressor = ElasticNet = GradientBoostingRegressor = KNeighborsRegressor = _Regressor
Lasso = LinearRegression = MLPRegressor = RandomForestRegressor = Ridge = SVR = _Regressor
