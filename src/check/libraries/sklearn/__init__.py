"""The parts of scikit-learn that prepare a model's data, and the shapes of its own models."""

import sklearn
from _checker import surely

cluster = ensemble = linear_model = naive_bayes = sklearn._estimators
neighbors = neural_network = svm = tree = sklearn._estimators
decomposition = impute = sklearn.preprocessing
utils = sklearn.model_selection


def set_config(transform_output=None, **options):
    if not surely(transform_output is None):
        sklearn._base.Estimator._gives_arrays = False
