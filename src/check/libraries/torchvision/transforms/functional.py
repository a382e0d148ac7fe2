"""Each function takes a PIL image or a tensor. What it does to anything else is unknown."""

from collections.abc import Callable
from typing import Any

import _data
import numpy as np
import torch
from _checker import is_plain, some_int, surely, unmodelled
from _tensors import differ, invalid, make, mismatch, require_dtype, size, some_tensor, variable
from PIL.Image import Image, fromarray


def _is_picture(img: Any) -> bool:
    return surely(isinstance(img, Image))


def _is_tensor(img: Any) -> bool:
    return surely(isinstance(img, torch.Tensor))


def _is_ndarray(img: Any) -> bool:
    return surely(isinstance(img, np.ndarray))


def _refuse_ndarray(img: Any) -> Any:
    if _is_ndarray(img):
        invalid(
            "takes a PIL image or a tensor, but gets a NumPy array",
            help="Put `ToPILImage()` or `ToTensor()` before it.",
        )
    return unmodelled() if _data.is_known(img) else img[()]


def _with_sides(img: Any, sides_for: Callable[[int, int], Any]) -> Any:
    if _is_picture(img):
        height, width = sides_for(img.height, img.width)
        return img._sized(width, height)
    if not _is_tensor(img):
        return _refuse_ndarray(img)
    height, width = sides_for(size(img, -2), size(img, -1))
    return make(img, [*img.shape[:-2], _data.named(height, "height"), _data.named(width, "width")])


def _pair(size: Any) -> Any:
    if isinstance(size, (int, float)):
        return int(size), int(size)
    return size[0], size[-1]


def _unchanged(img: Any, *args: Any, **options: Any) -> Any:
    return _with_sides(img, lambda height, width: (height, width))


def get_image_size(img: Any) -> Any:
    return list(img.size) if _is_picture(img) else [size(img, -1), size(img, -2)]


def resize(
    img: Any, size: Any, interpolation: Any = None, max_size: Any = None, antialias: Any = True
) -> Any:
    def sides_for(height: int, width: int) -> Any:
        if not surely(isinstance(size, int) or len(size) == 1):
            return _pair(size) if surely(size is not None) else (None, None)
        # One number is the length of the shorter side.
        short = _pair(size)[0]
        if surely(height == width):
            return short, short
        if not (is_plain(height) and is_plain(width) and is_plain(short)):
            return None, None
        long = int(short * max(height, width) / min(height, width))
        if max_size is not None and long > max_size:
            short, long = int(max_size * short / long), max_size
        return (short, long) if height < width else (long, short)

    return _with_sides(img, sides_for)


def center_crop(img: Any, output_size: Any) -> Any:
    return _with_sides(img, lambda height, width: _pair(output_size))


def crop(img: Any, top: int, left: int, height: int, width: int) -> Any:
    return center_crop(img, (height, width))


def resized_crop(
    img: Any, top: int, left: int, height: int, width: int, size: Any, *args: Any, **options: Any
) -> Any:
    return resize(crop(img, top, left, height, width), size)


def five_crop(img: Any, size: Any) -> Any:
    return (center_crop(img, size),) * 5


def ten_crop(img: Any, size: Any, vertical_flip: bool = False) -> Any:
    return five_crop(img, size) * 2


def pad(img: Any, padding: Any, fill: Any = 0, padding_mode: str = "constant") -> Any:
    each = [padding] if isinstance(padding, int) else list(padding)
    left, top, right, bottom = (each * 4)[:4]
    return _with_sides(img, lambda height, width: (height + top + bottom, width + left + right))


def rotate(
    img: Any,
    angle: Any,
    interpolation: Any = None,
    expand: bool = False,
    *args: Any,
    **options: Any,
) -> Any:
    return _unchanged(img) if surely(not expand) else center_crop(img, (some_int(), some_int()))


def rgb_to_grayscale(img: Any, num_output_channels: int = 1) -> Any:
    if _is_picture(img):
        return img.convert("L" if num_output_channels == 1 else "RGB")
    if not _is_tensor(img):
        return _refuse_ndarray(img)
    return make(img, [*img.shape[:-3], num_output_channels, *img.shape[-2:]])


def pil_to_tensor(pic: Any) -> Any:
    if not _is_picture(pic):
        return _some_image(pic, None)
    shape = [pic._channels(), pic.height, pic.width]
    return torch.from_numpy(_data.array_of(shape, pic._dtype() or "uint8", pic._gap))


def _gap_for(pic: Any) -> int:
    return _data.gap_of("This image is not known.") if _data.is_known(pic) else int(pic)


def _some_image(pic: Any, dtype: Any) -> Any:
    gap = _gap_for(pic)
    _data.tell(gap)
    return some_tensor(
        torch.empty(0), [variable("channels"), variable("height"), variable("width")], dtype, gap
    ).cpu()


def _channels_first(pic: Any) -> Any:
    if not _is_ndarray(pic):
        return pil_to_tensor(pic)
    if not surely(pic.ndim in (2, 3)):
        return _some_image(pic, torch.from_numpy(pic).dtype)
    height, width, channels = (*pic.shape, 1)[:3]
    return make(torch.from_numpy(pic), [channels, height, width]).contiguous()


def to_tensor(pic: Any) -> Any:
    if _is_tensor(pic):
        invalid("takes a PIL image or a NumPy array, but gets a tensor")
    if _is_ndarray(pic) and surely(pic.ndim not in (2, 3)):
        mismatch("takes an array of 2 or 3 axes, but {}", pic)
    x = _channels_first(pic)
    if surely(x.dtype in (torch.uint8, torch.bool)) and (
        x.dtype == torch.uint8 or _is_picture(pic)
    ):
        return x.to(torch.get_default_dtype())
    return x if surely(x.dtype != torch.uint8) else some_tensor(x, x.shape).cpu()


def to_pil_image(pic: Any, mode: Any = None) -> Any:
    if _is_tensor(pic) and surely(pic.ndim in (2, 3)):
        shape = [*pic.shape[-2:], *pic.shape[:-2]]
        pic = np.empty(shape, "uint8" if pic.dtype.is_floating_point else pic.dtype.name)
    if not _is_ndarray(pic) or not surely(pic.ndim in (2, 3)):
        return Image(mode, gap=_gap_for(pic))
    pic = pic[:, :, 0] if pic.ndim == 3 and surely(pic.shape[2] == 1) else pic
    return fromarray(pic.astype("uint8") if surely(pic.dtype.is_floating) else pic, mode)


def _require_floats(img: Any) -> None:
    if _is_picture(img):
        invalid("takes a tensor, but gets a PIL image", help="Put `ToTensor()` before it.")
    if _is_tensor(img):
        require_dtype(img, "floats")


def normalize(tensor: Any, mean: Any, std: Any, inplace: bool = False) -> Any:
    _require_floats(tensor)
    if not _is_tensor(tensor):
        return _refuse_ndarray(tensor)
    for each in (mean, std):
        is_list = _data.is_listed(each) and len(each) > 1
        if is_list and differ(len(each), size(tensor, -3)):
            mismatch("has values for {} channels, but gets an image of {}", len(each), tensor.shape)
    return make(tensor)


def convert_image_dtype(image: Any, dtype: Any = torch.float32) -> Any:
    return image.to(dtype)


to_grayscale = rgb_to_grayscale
hflip = vflip = affine = perspective = elastic_transform = erase = gaussian_blur = _unchanged
adjust_brightness = adjust_contrast = adjust_gamma = adjust_hue = adjust_saturation = _unchanged
adjust_sharpness = autocontrast = equalize = invert = posterize = solarize = _unchanged
