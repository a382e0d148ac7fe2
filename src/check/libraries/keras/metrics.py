"""Metrics whose result is one number."""

import keras
import tensorflow as tf


class Mean:
    def __init__(self, *args, **kwargs):
        pass

    update_state = reset_state = reset_states = __init__

    def result(self, *args, **kwargs):
        return tf.zeros(())

    __call__ = result


Sum = Accuracy = BinaryAccuracy = CategoricalAccuracy = SparseCategoricalAccuracy = Mean
MeanSquaredError = MeanAbsoluteError = RootMeanSquaredError = AUC = Mean
BinaryCrossentropy = CategoricalCrossentropy = SparseCategoricalCrossentropy = Mean
binary_crossentropy = keras.losses.binary_crossentropy
categorical_crossentropy = keras.losses.categorical_crossentropy
sparse_categorical_crossentropy = keras.losses.sparse_categorical_crossentropy
mean_squared_error = mean_absolute_error = mse = mae = keras.losses.mse
