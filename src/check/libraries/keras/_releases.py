"""Keras's version, and the layers that only Keras 2 had."""

from typing import Any

from _checker import some_text, some_value
from _project import has_imported, is_pinned_below
from _versions import version_of, warn_if_pinned
from tensorflow._releases import _is_below, _pins_below

# TensorFlow brought its own Keras 2 until this release.
_FIRST_WITH_KERAS_3 = "2.16"
_REMOVED_LAYERS = """AbstractRNNCell CuDNNGRU CuDNNLSTM DenseFeatures Deconv2D Deconv3D
    Deconvolution2D Deconvolution3D LocallyConnected1D LocallyConnected2D convolutional_recurrent
    cudnn_recurrent local"""
_PINS_TO_KERAS_2 = [("keras", "3"), *_pins_below(_FIRST_WITH_KERAS_3)]
_IS_KERAS_2 = any(is_pinned_below(*pin) for pin in _PINS_TO_KERAS_2)

__version__ = some_text() if _is_below(_FIRST_WITH_KERAS_3) else version_of("keras", "3.15.1")


def _removed_layer(name: str) -> Any:
    # TensorFlow still keeps a private copy of Keras 2.
    if name in _REMOVED_LAYERS.split() and (
        has_imported("tf.python")
        or warn_if_pinned(f"layers.{name}", "Keras", "3", *_PINS_TO_KERAS_2)
    ):
        return some_value()
