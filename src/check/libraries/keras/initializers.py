"""Initializers, which differ only in their values."""

import keras


class Initializer:
    def __init__(self, *args, **kwargs):
        pass

    def __call__(self, shape, dtype=None):
        return keras.ops.zeros(shape, dtype)


def __getattr__(name):
    return Initializer
