"""Keras's version, and the layers that only Keras 2 had."""

from typing import Any

from _checker import some_text, some_value
from _versions import version_of, warn_if_pinned
from tensorflow._releases import _is_below, _pins_below

# TensorFlow brought its own Keras 2 until this release.
_FIRST_WITH_KERAS_3 = "2.16"
_REMOVED_LAYERS = """AbstractRNNCell CuDNNGRU CuDNNLSTM DenseFeatures Deconv2D Deconv3D
    Deconvolution2D Deconvolution3D LocallyConnected1D LocallyConnected2D convolutional_recurrent
    cudnn_recurrent local"""

__version__ = some_text() if _is_below(_FIRST_WITH_KERAS_3) else version_of("keras", "3.15.1")


def _removed_layer(name: str) -> Any:
    pins = [("keras", "3"), *_pins_below(_FIRST_WITH_KERAS_3)]
    if name in _REMOVED_LAYERS.split() and warn_if_pinned(f"layers.{name}", "Keras", "3", *pins):
        return some_value()
