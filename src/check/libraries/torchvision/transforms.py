"""The transforms that tutorials use."""

import torch
from _checker import unmodelled
from _tensors import make
from torch.nn._module import _pair


class _Image:
    """Not yet a tensor."""

    def __init__(self, pixels):
        self._pixels = pixels

    def __getattr__(self, name):
        return unmodelled()


class Compose:
    def __init__(self, transforms):
        self.transforms = transforms

    def __call__(self, image):
        for transform in self.transforms:
            image = transform(image)
        return image


class ToTensor:
    def __call__(self, pic):
        return torch.empty(pic._pixels.shape) if isinstance(pic, _Image) else unmodelled()


class _Unchanging:
    def __init__(self, *args, **options):
        pass

    def __call__(self, image):
        return image


Normalize = ColorJitter = RandomHorizontalFlip = RandomVerticalFlip = RandomErasing = _Unchanging


class _Crop:
    def __init__(self, size, *args, **options):
        self.size = size

    def __call__(self, image):
        if isinstance(image, _Image):
            return _Image(self(image._pixels))
        return make(image, [*image.shape[:-2], *self._sides(*image.shape[-2:])])

    def _sides(self, height, width):
        return _pair(self.size)


CenterCrop = RandomCrop = RandomResizedCrop = _Crop


class Resize(_Crop):
    def _sides(self, height, width):
        if not isinstance(self.size, int):
            return self.size
        shorter = min(height, width)
        return self.size * height // shorter, self.size * width // shorter
