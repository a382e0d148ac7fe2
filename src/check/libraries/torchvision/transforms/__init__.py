"""torchvision's first set of transforms."""

from typing import Any

import _data
from _checker import some_bool, some_int, some_value, surely
from _tensors import mismatch
from PIL.Image import Image
from torch.nn import Module
from torchvision.transforms import functional as F


class _Transform(Module):
    """It keeps the image's type. A subclass's `_function` takes the constructor's arguments too."""

    _function = F._unchanged

    def __init__(self, *args: Any, **options: Any) -> None:
        self._args, self._options = args, options

    def forward(self, img: Any) -> Any:
        return type(self)._function(img, *self._args, **self._options)

    def __call__(self, *inputs: Any, **named: Any) -> Any:
        # It is no layer of a model's, so the call is not listed.
        return self.forward(*inputs, **named)

    def __getattr__(self, name: str) -> Any:
        return some_value()


def _calling(function: Any) -> Any:
    class Transform(_Transform):
        _function = function

    return Transform


class Compose:
    __is_immutable__ = True

    def __init__(self, transforms: Any) -> None:
        self.transforms = transforms

    def __call__(self, img: Any) -> Any:
        steps = self.transforms
        # Only a PIL image suits both `Resize` and a later `ToTensor`.
        if not _data.is_known(img) and _data.is_listed(steps) and len(steps) > 1:
            is_converted = any(
                [surely(isinstance(each, (ToTensor, PILToTensor))) for each in steps]
            )
            if is_converted and surely(isinstance(steps[0], (_Sized, Grayscale, _Unchanging))):
                img = Image(gap=F._gap_for(img))
        for transform in steps:
            img = transform(img)
        return img


class RandomApply(_Transform):
    def __init__(self, transforms: Any, p: float = 0.5) -> None:
        self.transforms = transforms

    def forward(self, img: Any) -> Any:
        return Compose(self.transforms)(img) if some_bool() else img


class RandomChoice(RandomApply):
    def forward(self, img: Any) -> Any:
        def among(steps: Any) -> Any:
            return steps[0](img) if len(steps) == 1 or some_bool() else among(steps[1:])

        return among(self.transforms)


class RandomOrder(RandomApply):
    def forward(self, img: Any) -> Any:
        return Compose(self.transforms[::-1] if some_bool() else self.transforms)(img)


class Lambda(_Transform):
    def __init__(self, lambd: Any) -> None:
        self.lambd = lambd

    def forward(self, img: Any) -> Any:
        return self.lambd(img)


class _Sized(_Transform):
    def __init__(self, size: Any, *args: Any, **options: Any) -> None:
        self.size = F._pair(size)

    def forward(self, img: Any) -> Any:
        return F.center_crop(img, self.size)

    @staticmethod
    def get_params(img: Any, *args: Any, **options: Any) -> Any:
        return some_int(), some_int(), some_int(), some_int()


class CenterCrop(_Sized): ...


class RandomResizedCrop(_Sized): ...


class RandomCrop(_Sized):
    def __init__(
        self,
        size: Any,
        padding: Any = None,
        pad_if_needed: bool = False,
        *args: Any,
        **options: Any,
    ) -> None:
        self.size, self.padding, self.pad_if_needed = F._pair(size), padding, pad_if_needed

    def forward(self, img: Any) -> Any:
        sides = F.get_image_size(F.pad(img, self.padding or 0))[::-1]
        if surely(not self.pad_if_needed and (sides[0] < self.size[0] or sides[1] < self.size[1])):
            mismatch("cannot crop {} from an image of {}", self.size, sides)
        return super().forward(img)

    @staticmethod
    def get_params(img: Any, output_size: Any) -> Any:
        return some_int(), some_int(), output_size[0], output_size[1]


class Resize(_Sized):
    def __init__(
        self, size: Any, interpolation: Any = None, max_size: Any = None, antialias: Any = True
    ) -> None:
        self.size, self.max_size = size, max_size

    def forward(self, img: Any) -> Any:
        return F.resize(img, self.size, max_size=self.max_size)


class _Unchanging(_Transform): ...


class Grayscale(_Transform):
    _function = F.rgb_to_grayscale


class ToTensor(_Transform):
    _function = F.to_tensor


class PILToTensor(_Transform):
    _function = F.pil_to_tensor


class Normalize(_Transform):
    def __init__(self, mean: Any, std: Any, inplace: bool = False) -> None:
        self.mean, self.std = mean, std

    def forward(self, img: Any) -> Any:
        return F.normalize(img, self.mean, self.std)


class RandomRotation(_Unchanging):
    def __init__(
        self,
        degrees: Any,
        interpolation: Any = None,
        expand: bool = False,
        *args: Any,
        **options: Any,
    ) -> None:
        self.expand = expand

    def forward(self, img: Any) -> Any:
        return F.rotate(img, 0, expand=self.expand)


Pad = _calling(F.pad)
FiveCrop = _calling(F.five_crop)
TenCrop = _calling(F.ten_crop)
ToPILImage = _calling(F.to_pil_image)
ConvertImageDtype = _calling(F.convert_image_dtype)
RandomHorizontalFlip = RandomVerticalFlip = RandomAffine = RandomPerspective = _Unchanging
ColorJitter = GaussianBlur = ElasticTransform = RandomErasing = RandomGrayscale = _Unchanging
RandomInvert = RandomPosterize = RandomSolarize = RandomAdjustSharpness = _Unchanging
RandomAutocontrast = RandomEqualize = LinearTransformation = _Unchanging
AugMix = AutoAugment = RandAugment = TrivialAugmentWide = _Unchanging
# Earlier releases had these.
Scale = Resize
RandomSizedCrop = RandomResizedCrop
