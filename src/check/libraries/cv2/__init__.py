"""OpenCV's functions that read and prepare an image."""

from typing import Any

import _data
from _checker import is_plain, some_bool, some_float, surely, unmodelled
from _tracing import is_array

IMREAD_UNCHANGED = -1
IMREAD_GRAYSCALE = 0
IMREAD_COLOR = 1
COLOR_BGR2BGRA = COLOR_RGB2RGBA = 0
COLOR_BGRA2BGR = COLOR_RGBA2RGB = 1
COLOR_BGR2RGBA = COLOR_RGB2BGRA = 2
COLOR_BGRA2RGB = COLOR_RGBA2BGR = 3
COLOR_BGR2RGB = COLOR_RGB2BGR = 4
COLOR_BGRA2RGBA = COLOR_RGBA2BGRA = 5
COLOR_BGR2GRAY = 6
COLOR_RGB2GRAY = 7
COLOR_GRAY2BGR = COLOR_GRAY2RGB = 8
COLOR_BGR2YCrCb = 36
COLOR_BGR2HSV = 40
COLOR_RGB2HSV = 41
COLOR_BGR2LAB = 44
COLOR_RGB2LAB = 45
COLOR_HSV2BGR = 54
COLOR_HSV2RGB = 55
COLOR_BGR2YUV = 82
COLOR_RGB2YUV = 83


def _pixels(height: Any, width: Any, channels: Any, dtype: Any, gap: int = 0) -> Any:
    """An image of one channel has no axis for it."""
    sides = [_data.named(height, "height"), _data.named(width, "width")]
    if not is_plain(channels):
        return _data.array_of(
            None, dtype, gap or _data.gap_of("This image's channels are not known.")
        )
    return _data.array_of(sides if channels == 1 else [*sides, channels], dtype, gap)


def _is_image(src: Any) -> bool:
    return surely(is_array(src) and src.ndim in (2, 3))


def _channels_of(src: Any) -> int:
    return 1 if src.ndim == 2 else src.shape[2]


def imread(filename: Any, flags: int = IMREAD_COLOR) -> Any:
    header, gap = _data.read(filename, "image")
    header = header or {}
    height, width = header.get("height"), header.get("width")
    if surely(flags in (IMREAD_GRAYSCALE, IMREAD_COLOR)):
        if header.get("is_turned"):
            height, width = width, height
        return _pixels(height, width, 3 if flags else 1, "uint8", gap)
    channels = {"L": 1, "RGBA": 4}.get(header.get("mode", "")) if surely(flags == -1) else None
    return _pixels(height, width, channels, channels and "uint8", gap)


def imwrite(filename: Any, img: Any, params: Any = None) -> bool:
    _data.write(filename)
    return some_bool()


def resize(
    src: Any, dsize: Any, dst: Any = None, fx: float = 0, fy: float = 0, interpolation: Any = None
) -> Any:
    if not _is_image(src) or not is_plain(_channels_of(src)):
        return unmodelled()
    if dsize is None or surely(dsize[0] == 0):
        dsize = round(src.shape[1] * fx), round(src.shape[0] * fy)
    return _pixels(dsize[1], dsize[0], _channels_of(src), src.dtype)


def cvtColor(src: Any, code: int) -> Any:
    if not is_plain(code) or not (code < 9 or 36 <= code < 46 or code in (54, 55, 82, 83)):
        return unmodelled()
    channels = 1 if code in (6, 7) else 4 if code in (0, 2, 5) else 3
    if not _is_image(src):
        unmodelled()
        return _pixels(None, None, channels, src.dtype if surely(is_array(src)) else None)
    return _pixels(src.shape[0], src.shape[1], channels, src.dtype)


def flip(src: Any, *args: Any, **options: Any) -> Any:
    is_followed = _is_image(src) and is_plain(_channels_of(src))
    return (
        _pixels(src.shape[0], src.shape[1], _channels_of(src), src.dtype)
        if is_followed
        else unmodelled()
    )


def threshold(src: Any, thresh: Any, maxval: Any, type: Any) -> Any:
    return some_float(), flip(src)


def copyMakeBorder(
    src: Any, top: int, bottom: int, left: int, right: int, *args: Any, **options: Any
) -> Any:
    return resize(src, (src.shape[1] + left + right, src.shape[0] + top + bottom))


def warpAffine(src: Any, M: Any, dsize: Any, *args: Any, **options: Any) -> Any:
    return resize(src, dsize, None, 1, 1)


def rectangle(img: Any, *args: Any, **options: Any) -> Any:
    return img


GaussianBlur = bitwise_not = equalizeHist = medianBlur = flip
warpPerspective = warpAffine
circle = line = putText = rectangle
