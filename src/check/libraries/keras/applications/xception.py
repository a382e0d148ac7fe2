"""For the models whose images are only scaled."""

from typing import Any

from keras.applications import imagenet_utils
from keras.applications.imagenet_utils import __getattr__, decode_predictions  # noqa: F401


def preprocess_input(x: Any, data_format: Any = None) -> Any:
    return imagenet_utils.preprocess_input(x, data_format, "tf")
