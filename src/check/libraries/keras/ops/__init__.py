"""`keras.ops`."""

import keras
from keras.ops._arithmetic import *
from keras.ops._shapes import *

nn = numpy = keras.ops
