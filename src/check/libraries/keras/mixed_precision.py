"""Policies, which say what dtypes layers have."""

import keras
from keras.config import _dtypes_of


class Policy:
    def __init__(self, name):
        self.name = name
        self.compute_dtype, self.variable_dtype = _dtypes_of(name)


DTypePolicy = Policy
set_global_policy = set_dtype_policy = keras.config.set_dtype_policy
