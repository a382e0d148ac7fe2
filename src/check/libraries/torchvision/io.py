"""`torchvision.io`."""

from typing import Any

import PIL.Image
from _checker import surely
from torchvision.transforms.functional import pil_to_tensor


class ImageReadMode:
    UNCHANGED, GRAY, GRAY_ALPHA, RGB, RGB_ALPHA = "UNCHANGED GRAY GRAY_ALPHA RGB RGB_ALPHA".split()


def read_image(path: Any, mode: Any = "UNCHANGED") -> Any:
    image = PIL.Image.open(path)
    modes = {"GRAY": "L", "GRAY_ALPHA": "LA", "RGB": "RGB", "RGB_ALPHA": "RGBA"}
    kept = None if surely(image.mode == "P") else image.mode
    return pil_to_tensor(image.convert(modes.get(mode.upper(), kept)))


def decode_image(input: Any, mode: Any = "UNCHANGED") -> Any:
    return read_image(input, mode)
