"""The parts of TensorFlow that are easier to say in Python."""

import keras
import tensorflow as tf
from tensorflow._indexing import *
from tensorflow._programs import *
from tensorflow._releases import *
from tensorflow._releases import _is_below
from tensorflow._shapes import *
from tensorflow._statistics import *

losses = tf.compat.v1.losses if _is_below("2") else keras.losses
metrics = tf.compat.v1.metrics if _is_below("2") else keras.metrics
optimizers = keras.optimizers
initializers = keras.initializers
python = tf
norm = tf.linalg.norm
tensordot = tf.linalg.tensordot
add_n = tf.math.add_n
random_normal_initializer = random_uniform_initializer = keras.initializers.Initializer
zeros_initializer = ones_initializer = constant_initializer = keras.initializers.Initializer
