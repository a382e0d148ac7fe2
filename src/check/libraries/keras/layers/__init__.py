"""`keras.layers`."""

import keras
from keras._layer import Input, InputLayer, Layer
from keras._releases import _removed_layer as __getattr__
from keras.layers._attention import *
from keras.layers._convolutions import *
from keras.layers._core import *
from keras.layers._elementwise import *
from keras.layers._images import *
from keras.layers._merging import *
from keras.layers._normalization import *
from keras.layers._pooling import *
from keras.layers._recurrent import *
from keras.layers._reshaping import *

# Keras 2 kept its layers in these.
core = convolutional = pooling = recurrent = normalization = embeddings = keras.layers
advanced_activations = wrappers = merge = noise = experimental = preprocessing = keras.layers
