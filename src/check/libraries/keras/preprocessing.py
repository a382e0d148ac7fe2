"""Keras 2's names for some of `keras.utils`."""

import keras

sequence = keras.utils
image_dataset_from_directory = keras.utils.image_dataset_from_directory
