"""Keras 2's tools for data, some of which are now in `keras.utils`."""

import keras

sequence = keras.utils
image_dataset_from_directory = keras.utils.image_dataset_from_directory
