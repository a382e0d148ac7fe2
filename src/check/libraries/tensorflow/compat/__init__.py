"""`tf.compat`."""

import tensorflow

v2 = tensorflow
