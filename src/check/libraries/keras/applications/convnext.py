"""For the models that prepare their images themselves."""

from typing import Any

from keras.applications.imagenet_utils import __getattr__, decode_predictions  # noqa: F401


def preprocess_input(x: Any, data_format: Any = None) -> Any:
    return x
