"""`torchvision.models`. A model that is not in `_catalogue` is unknown."""

import torchvision
from torchvision.models._api import *
from torchvision.models._convnext import LayerNorm2d
from torchvision.models._densenet import DenseNet
from torchvision.models._mobile import MobileNetV2
from torchvision.models._resnet import BasicBlock, Bottleneck, ResNet, conv1x1, conv3x3
from torchvision.models._vgg import VGG, AlexNet, make_layers
from torchvision.models._vit import VisionTransformer

resnet = vgg = densenet = efficientnet = convnext = vision_transformer = torchvision.models
mobilenet = mobilenetv2 = mobilenetv3 = torchvision.models
