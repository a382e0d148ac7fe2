"""`tf.nn`."""

import tensorflow as tf
from tensorflow._releases import _from_version_1
from tensorflow.nn._dense import *
from tensorflow.nn._windows import *

top_k = tf.math.top_k
in_top_k = tf.math.in_top_k
l2_normalize = tf.math.l2_normalize


def __getattr__(name):
    return _from_version_1(tf.nn, "nn", name)
