"""Scalers."""

import numpy as np
from _checker import some_int, some_value
from _tensors import differ, make, mismatch, require_rank, size


def _table(X):
    X = np.asarray(X)
    require_rank(X, 2, 2)
    return make(X, dtype=X.dtype if X.dtype.is_floating else np.float64)


class StandardScaler:
    def __init__(self, *args, **options):
        self.n_features_in_ = some_int()

    def fit(self, X, y=None):
        self.n_features_in_ = size(_table(X), 1)
        return self

    def transform(self, X):
        if differ(size(_table(X), 1), self.n_features_in_):
            mismatch("was fitted on {} features, but {}", self.n_features_in_, X)
        return _table(X)

    def fit_transform(self, X, y=None):
        return self.fit(X).transform(X)

    def inverse_transform(self, X):
        # Unlike `transform`, it leaves the check to broadcasting.
        return _table(X) if self.n_features_in_ == 1 else self.transform(X)

    def __getattr__(self, name):
        return some_value()


MinMaxScaler = MaxAbsScaler = RobustScaler = StandardScaler
