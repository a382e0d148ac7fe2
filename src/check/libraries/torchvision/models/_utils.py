"""A helper that is often borrowed."""

import timm

_make_divisible = timm.layers.make_divisible
