"""`tf.nn`."""

import tensorflow as tf
from tensorflow.nn._dense import *
from tensorflow.nn._windows import *

top_k = tf.math.top_k
in_top_k = tf.math.in_top_k
l2_normalize = tf.math.l2_normalize
