"""`keras.applications`. Its modules differ only in their `preprocess_input`."""

import keras
from keras.applications._models import __getattr__

vgg16 = vgg19 = resnet = resnet50 = densenet = keras.applications.imagenet_utils
inception_v3 = inception_resnet_v2 = resnet_v2 = nasnet = keras.applications.xception
mobilenet = mobilenet_v2 = keras.applications.xception
efficientnet = efficientnet_v2 = mobilenet_v3 = keras.applications.convnext
