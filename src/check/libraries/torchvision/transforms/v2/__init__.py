"""The second set of transforms. They also take boxes, masks and labels, which we don't follow."""

from typing import Any

import _data
from _checker import surely, unmodelled
from torchvision import transforms as v1
from torchvision.transforms import functional as F
from torchvision.transforms.v2 import functional as F2


def _of_one_image(base: Any, takes_arrays: bool = False) -> Any:
    class Transform(base):
        def forward(self, *inputs: Any) -> Any:
            img: Any = inputs[0] if len(inputs) == 1 else inputs
            if F._is_ndarray(img) and not takes_arrays:
                return img
            is_image = F._is_picture(img) or F._is_tensor(img) or F._is_ndarray(img)
            # What is unknown may be a whole sample.
            return (
                super().forward(img)
                if is_image
                else unmodelled()
                if _data.is_known(img)
                else img[()]
            )

    return Transform


class Compose(v1.Compose, v1._Transform):
    def __call__(self, *inputs: Any) -> Any:
        if len(inputs) != 1:
            return unmodelled()
        (sample,) = inputs
        for transform in self.transforms:
            sample = transform(sample)
        return sample


class _Normalize(v1.Normalize):
    def forward(self, img: Any) -> Any:
        return F2.normalize(img, self.mean, self.std)


Normalize = _of_one_image(_Normalize)
ToImage = _of_one_image(v1._calling(F2.to_image), True)
ToDtype = _of_one_image(v1._calling(F2.to_dtype))
ToTensor = _of_one_image(
    v1._calling(lambda img: img if F._is_tensor(img) else F.to_tensor(img)), True
)
PILToTensor = _of_one_image(
    v1._calling(lambda img: img if F._is_tensor(img) else F.pil_to_tensor(img))
)
ToPILImage = _of_one_image(
    v1._calling(lambda img, mode=None: img if F._is_picture(img) else F.to_pil_image(img, mode)),
    True,
)
RGB = _of_one_image(v1._calling(lambda img: F.rgb_to_grayscale(img, 3)))
Identity = ToPureTensor = GaussianNoise = JPEG = _of_one_image(v1._Unchanging)
RandomChannelPermutation = RandomPhotometricDistort = Identity


def __getattr__(name: str) -> Any:
    base = getattr(v1, name)
    is_shared = surely(issubclass(base, v1._Transform)) and name != "Lambda"
    return _of_one_image(base) if is_shared else None
