"""The small tables that tutorials use."""

import numpy as np
from _checker import some_value, unmodelled
from _tensors import with_classes


class _Bunch:
    def __init__(self, data, target):
        self.data, self.target = data, target

    def __getattr__(self, name):
        return some_value()

    def __getitem__(self, name):
        return getattr(self, name)


def _loader(rows, features, classes=None):
    def load(*, return_X_y=False, **options):
        data, target = np.zeros((rows, features)), np.zeros(rows)
        if classes:
            target = with_classes(target.astype(int), 0, classes, True)
        if options:
            return unmodelled()
        return (data, target) if return_X_y else _Bunch(data, target)

    return load


load_iris = _loader(150, 4, 3)
load_wine = _loader(178, 13, 3)
load_digits = _loader(1797, 64, 10)
load_breast_cancer = _loader(569, 30, 2)
load_diabetes = _loader(442, 10)
fetch_california_housing = _loader(20_640, 8)


def make_classification(n_samples=100, n_features=20, **options):
    return np.zeros((n_samples, n_features)), np.zeros(n_samples, int)


def make_moons(n_samples=100, **options):
    return make_classification(n_samples if isinstance(n_samples, int) else sum(n_samples), 2)


make_circles = make_moons
