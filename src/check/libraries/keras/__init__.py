"""Keras 3, on TensorFlow."""

import os

import keras
import tensorflow as tf
from _checker import surely
from _keras import as_weight
from keras._layer import Input, InputLayer, Layer
from keras._releases import __version__
from keras.models import Model, Sequential

# JAX's and PyTorch's tensors follow other rules.
_why_unmodelled = (
    "Keras on another backend than TensorFlow"
    if surely(os.environ["KERAS_BACKEND"] != "tensorflow")
    else None
)
Loss = keras.losses.Loss
# Keras 2 had these.
engine = topology = training = keras


def Variable(initializer, shape=None, dtype=None, **options):
    return as_weight(tf.constant(initializer, dtype) if shape is None else tf.zeros(shape, dtype))
