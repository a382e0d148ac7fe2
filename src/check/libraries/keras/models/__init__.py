"""`keras.models`."""

import keras
from keras.models._graphs import *

Input = keras.Input
