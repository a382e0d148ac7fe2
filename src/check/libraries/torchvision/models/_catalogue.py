"""The ready-made models. Each has its published weights, and then a function and its arguments."""

from typing import Any

from torchvision.models._convnext import ConvNeXt
from torchvision.models._densenet import DenseNet
from torchvision.models._mobile import (
    MobileNetV2,
    _efficientnet,
    _efficientnet_v2,
    _mobilenet_v3_large,
    _mobilenet_v3_small,
)
from torchvision.models._resnet import BasicBlock, Bottleneck, ResNet
from torchvision.models._vgg import AlexNet, _vgg
from torchvision.models._vit import _vit


def _resnext(layers: Any, groups: int, width: int, **options: Any) -> ResNet:
    return ResNet(Bottleneck, layers, groups=groups, width_per_group=width, **options)


# Each version of the weights, the default first, with the side of the images that it was made for.
_V1 = dict(V1=224)
_V2 = dict(V2=224, V1=224)

MODELS: dict[str, Any] = dict(
    AlexNet=(_V1, AlexNet),
    ConvNeXt_Tiny=(_V1, ConvNeXt, 96, 9),
    ConvNeXt_Small=(_V1, ConvNeXt, 96, 27),
    ConvNeXt_Base=(_V1, ConvNeXt, 128, 27),
    ConvNeXt_Large=(_V1, ConvNeXt, 192, 27),
    DenseNet121=(_V1, DenseNet, 32, [6, 12, 24, 16], 64),
    DenseNet161=(_V1, DenseNet, 48, [6, 12, 36, 24], 96),
    DenseNet169=(_V1, DenseNet, 32, [6, 12, 32, 32], 64),
    DenseNet201=(_V1, DenseNet, 32, [6, 12, 48, 32], 64),
    EfficientNet_B0=(_V1, _efficientnet, 1.0, 1.0),
    EfficientNet_B1=(dict(V2=240, V1=240), _efficientnet, 1.0, 1.1),
    EfficientNet_B2=(dict(V1=288), _efficientnet, 1.1, 1.2),
    EfficientNet_B3=(dict(V1=300), _efficientnet, 1.2, 1.4),
    EfficientNet_B4=(dict(V1=380), _efficientnet, 1.4, 1.8),
    EfficientNet_B5=(dict(V1=456), _efficientnet, 1.6, 2.2),
    EfficientNet_B6=(dict(V1=528), _efficientnet, 1.8, 2.6),
    EfficientNet_B7=(dict(V1=600), _efficientnet, 2.0, 3.1),
    EfficientNet_V2_S=(
        dict(V1=384),
        _efficientnet_v2,
        [24, 48, 64, 128, 160, 256],
        [2, 4, 4, 6, 9, 15],
    ),
    EfficientNet_V2_M=(
        dict(V1=480),
        _efficientnet_v2,
        [24, 48, 80, 160, 176, 304, 512],
        [3, 5, 5, 7, 14, 18, 5],
    ),
    EfficientNet_V2_L=(
        dict(V1=480),
        _efficientnet_v2,
        [32, 64, 96, 192, 224, 384, 640],
        [4, 7, 7, 10, 19, 25, 7],
    ),
    MobileNet_V2=(_V2, MobileNetV2),
    MobileNet_V3_Large=(_V2, _mobilenet_v3_large),
    MobileNet_V3_Small=(_V1, _mobilenet_v3_small),
    ResNet18=(_V1, ResNet, BasicBlock, [2, 2, 2, 2]),
    ResNet34=(_V1, ResNet, BasicBlock, [3, 4, 6, 3]),
    ResNet50=(_V2, ResNet, Bottleneck, [3, 4, 6, 3]),
    ResNet101=(_V2, ResNet, Bottleneck, [3, 4, 23, 3]),
    ResNet152=(_V2, ResNet, Bottleneck, [3, 8, 36, 3]),
    ResNeXt50_32X4D=(_V2, _resnext, [3, 4, 6, 3], 32, 4),
    ResNeXt101_32X8D=(_V2, _resnext, [3, 4, 23, 3], 32, 8),
    ResNeXt101_64X4D=(_V1, _resnext, [3, 4, 23, 3], 64, 4),
    Wide_ResNet50_2=(_V2, _resnext, [3, 4, 6, 3], 1, 128),
    Wide_ResNet101_2=(_V2, _resnext, [3, 4, 23, 3], 1, 128),
    VGG11=(_V1, _vgg, [1, 1, 2, 2, 2]),
    VGG11_BN=(_V1, _vgg, [1, 1, 2, 2, 2], True),
    VGG13=(_V1, _vgg, [2, 2, 2, 2, 2]),
    VGG13_BN=(_V1, _vgg, [2, 2, 2, 2, 2], True),
    VGG16=(dict(V1=224, FEATURES=224), _vgg, [2, 2, 3, 3, 3]),
    VGG16_BN=(_V1, _vgg, [2, 2, 3, 3, 3], True),
    VGG19=(_V1, _vgg, [2, 2, 4, 4, 4]),
    VGG19_BN=(_V1, _vgg, [2, 2, 4, 4, 4], True),
    ViT_B_16=(dict(V1=224, SWAG_E2E_V1=384, SWAG_LINEAR_V1=224), _vit, 16, 12, 12, 768, 3072),
    ViT_B_32=(_V1, _vit, 32, 12, 12, 768, 3072),
    ViT_L_16=(dict(V1=224, SWAG_E2E_V1=512, SWAG_LINEAR_V1=224), _vit, 16, 24, 16, 1024, 4096),
    ViT_L_32=(_V1, _vit, 32, 24, 16, 1024, 4096),
    ViT_H_14=(dict(SWAG_E2E_V1=518, SWAG_LINEAR_V1=224), _vit, 14, 32, 16, 1280, 5120),
)
