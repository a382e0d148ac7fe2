"""Where older code finds timm's layers."""

import timm

layers = timm.layers
registry = timm.models


def register_model(function):
    return function
