"""Keras's applications, from tests/reference/ready-made/keras_table.py."""

from typing import Any

# For each model, and each `alpha` that has pretrained weights:
# - the side of its usual image, and the least that it accepts;
# - an offset, such that its last map has a side of `(side + offset) // 32`;
# - that map's channels, and then the widths of the hidden layers in its top;
# - its parameters without the top, and how many more each channel of the image adds;
# - its name, unless that is its function's in lower case. `{}` is for the image's height.
MODELS: dict[Any, Any] = {
    "ConvNeXtBase": (224, 32, 0, [1024], 87566464, 2048, "convnext_base"),
    "ConvNeXtLarge": (224, 32, 0, [1536], 196230336, 3072, "convnext_large"),
    "ConvNeXtSmall": (224, 32, 0, [768], 49454688, 1536, "convnext_small"),
    "ConvNeXtTiny": (224, 32, 0, [768], 27820128, 1536, "convnext_tiny"),
    "ConvNeXtXLarge": (224, 32, 0, [2048], 348147968, 4096, "convnext_xlarge"),
    "DenseNet121": (224, 32, 3, [1024], 7037504, 3136),
    "DenseNet169": (224, 32, 3, [1664], 12642880, 3136),
    "DenseNet201": (224, 32, 3, [1920], 18321984, 3136),
    "EfficientNetB0": (224, 32, 31, [1280], 4049571, 290),
    "EfficientNetB1": (240, 32, 31, [1280], 6575239, 290),
    "EfficientNetB2": (260, 32, 31, [1408], 7768569, 290),
    "EfficientNetB3": (300, 32, 31, [1536], 10783535, 362),
    "EfficientNetB4": (380, 32, 31, [1792], 17673823, 434),
    "EfficientNetB5": (456, 32, 31, [2048], 28513527, 434),
    "EfficientNetB6": (528, 32, 31, [2304], 40960143, 506),
    "EfficientNetB7": (600, 32, 31, [2560], 64097687, 578),
    "EfficientNetV2B0": (224, 32, 31, [1280], 5919312, 288, "efficientnetv2-b0"),
    "EfficientNetV2B1": (240, 32, 31, [1280], 6931124, 288, "efficientnetv2-b1"),
    "EfficientNetV2B2": (260, 32, 31, [1408], 8769374, 288, "efficientnetv2-b2"),
    "EfficientNetV2B3": (300, 32, 31, [1536], 12930622, 360, "efficientnetv2-b3"),
    "EfficientNetV2L": (480, 32, 31, [1280], 117746848, 288, "efficientnetv2-l"),
    "EfficientNetV2M": (480, 32, 31, [1280], 53150388, 216, "efficientnetv2-m"),
    "EfficientNetV2S": (384, 32, 31, [1280], 20331360, 216, "efficientnetv2-s"),
    "InceptionResNetV2": (299, 75, -43, [1536], 54336736, 288, "inception_resnet_v2"),
    "InceptionV3": (299, 75, -43, [2048], 21802784, 288, "inception_v3"),
    "MobileNet": (224, 32, 1, [1024], 3228864, 288, "mobilenet_1.00_{}"),
    ("MobileNet", 0.25): (224, 32, 1, [256], 218544, 72, "mobilenet_0.25_{}"),
    ("MobileNet", 0.5): (224, 32, 1, [512], 829536, 144, "mobilenet_0.50_{}"),
    ("MobileNet", 0.75): (224, 32, 1, [768], 1832976, 216, "mobilenet_0.75_{}"),
    "MobileNetV2": (224, 32, 31, [1280], 2257984, 288, "mobilenetv2_1.00_{}"),
    ("MobileNetV2", 0.35): (224, 32, 31, [1280], 410208, 144, "mobilenetv2_0.35_{}"),
    ("MobileNetV2", 0.5): (224, 32, 31, [1280], 706224, 144, "mobilenetv2_0.50_{}"),
    ("MobileNetV2", 0.75): (224, 32, 31, [1280], 1382064, 216, "mobilenetv2_0.75_{}"),
    ("MobileNetV2", 1.3): (224, 32, 31, [1664], 3766048, 360, "mobilenetv2_1.30_{}"),
    ("MobileNetV2", 1.4): (224, 32, 31, [1792], 4363712, 432, "mobilenetv2_1.40_{}"),
    "MobileNetV3Large": (None, 32, 31, [960, 1280], 2996352, 144, "MobileNetV3Large"),
    ("MobileNetV3Large", 0.75): (None, 32, 31, [720, 1280], 1808736, 144, "MobileNetV3Large"),
    "MobileNetV3Small": (None, 32, 31, [576, 1024], 939120, 144, "MobileNetV3Small"),
    ("MobileNetV3Small", 0.75): (None, 32, 31, [432, 1024], 583160, 144, "MobileNetV3Small"),
    "NASNetLarge": (331, 32, 29, [4032], 84916818, 864, "nasnet_large"),
    "NASNetMobile": (224, 32, 29, [1056], 4269716, 288, "nasnet_mobile"),
    "ResNet101": (224, 32, 31, [2048], 42658176, 3136),
    "ResNet101V2": (224, 32, 31, [2048], 42626560, 3136),
    "ResNet152": (224, 32, 31, [2048], 58370944, 3136),
    "ResNet152V2": (224, 32, 31, [2048], 58331648, 3136),
    "ResNet50": (224, 32, 31, [2048], 23587712, 3136),
    "ResNet50V2": (224, 32, 31, [2048], 23564800, 3136),
    "VGG16": (224, 32, 0, [512, 4096, 4096], 14714688, 576),
    "VGG19": (224, 32, 0, [512, 4096, 4096], 20024384, 576),
    "Xception": (299, 71, 25, [2048], 20861480, 288),
}
