"""An image is its mode and its size."""

from typing import Any

import _data
from _checker import lost, some_text, some_value, surely, unmodelled
from _tensors import variable

FLIP_LEFT_RIGHT = 0
FLIP_TOP_BOTTOM = 1
ROTATE_90 = 2
ROTATE_180 = 3
ROTATE_270 = 4
TRANSPOSE = 5
TRANSVERSE = 6

_BANDS = {
    "1": 1,
    "L": 1,
    "P": 1,
    "I": 1,
    "F": 1,
    "LA": 2,
    "RGB": 3,
    "YCbCr": 3,
    "HSV": 3,
    "LAB": 3,
    "RGBA": 4,
    "CMYK": 4,
}
_DTYPES = {"1": "bool", "I": "int32", "F": "float32"}


class Transpose:
    FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, ROTATE_90, ROTATE_180, ROTATE_270, TRANSPOSE, TRANSVERSE = (
        range(7)
    )


class Image(_data.ArrayLike):
    # Other code draws on an image, but hardly ever changes its size in place.
    __is_immutable__ = True

    def __init__(
        self, mode: Any = None, width: Any = None, height: Any = None, gap: int = 0
    ) -> None:
        self.mode = some_text() if mode is None else mode
        self.width, self.height = _data.named(width, "width"), _data.named(height, "height")
        self._gap = gap

    def _has_known_mode(self) -> bool:
        return surely(self.mode in _BANDS)

    def _channels(self) -> int:
        return _BANDS[self.mode] if self._has_known_mode() else variable("channels")

    def _dtype(self) -> str | None:
        return _DTYPES.get(self.mode, "uint8") if self._has_known_mode() else None

    def _sized(self, width: Any = None, height: Any = None) -> "Image":
        return Image(self.mode, width, height, self._gap)

    def __array__(self) -> Any:
        if not self._has_known_mode():
            return _data.array_of(
                None, None, self._gap or _data.gap_of("This image's mode is not known.")
            )
        bands = [] if self._channels() == 1 else [self._channels()]
        return _data.array_of([self.height, self.width, *bands], self._dtype(), self._gap)

    def convert(self, mode: Any = None, *args: Any, **options: Any) -> "Image":
        return Image(mode, self.width, self.height, self._gap)

    def resize(self, size: Any, *args: Any, **options: Any) -> "Image":
        return self._sized(size[0], size[1])

    def crop(self, box: Any = None) -> "Image":
        return self.copy() if box is None else self._sized(box[2] - box[0], box[3] - box[1])

    def rotate(
        self, angle: Any, resample: Any = None, expand: bool = False, *args: Any, **options: Any
    ) -> "Image":
        return self.copy() if surely(not expand) else self._sized()

    def transpose(self, method: int) -> "Image":
        return self.copy() if method in (0, 1, 3) else self._sized(self.height, self.width)

    def copy(self, *args: Any, **options: Any) -> "Image":
        return self._sized(self.width, self.height)

    def split(self) -> Any:
        return (
            (self.convert("L"),) * self._channels()
            if surely(self._dtype() == "uint8" and self.mode != "P")
            else unmodelled()
        )

    def thumbnail(self, *args: Any, **options: Any) -> None:
        self.__init__(
            self.mode, gap=self._gap or _data.gap_of("A thumbnail's size is not worked out.")
        )

    def putalpha(self, alpha: Any) -> None:
        self.mode = some_text()

    def close(self, *exception: Any) -> None: ...

    def __enter__(self) -> "Image":
        return self

    def __getattr__(self, name: str) -> Any:
        return lost(some_value(), f"The checker does not model an image's `{name}`.")

    size = property(lambda self: (self.width, self.height))
    filter = copy
    draft = seek = thumbnail
    putpalette = putalpha
    save = _data.write_second
    __exit__ = close


def open(fp: Any, mode: str = "r", formats: Any = None) -> Image:
    header, gap = _data.read(fp, "image")
    if header is None:
        return Image(gap=gap)
    return Image(header["mode"], header["width"], header["height"])


def new(mode: str, size: Any, color: Any = 0) -> Image:
    return Image(mode, size[0], size[1])


def fromarray(obj: Any, mode: Any = None) -> Image:
    pixels = _data.as_array(obj)
    if not surely(pixels.ndim in (2, 3)):
        return Image(mode, gap=_data.gap_of("The size of this image's array is not known."))
    if mode is None and pixels.ndim == 3:
        mode = {2: "LA", 3: "RGB", 4: "RGBA"}.get(pixels.shape[2])
    elif mode is None:
        mode = {"uint8": "L", "bool": "1", "int32": "I", "float32": "F", "float64": "F"}.get(
            pixels.dtype.name
        )
    return Image(mode, pixels.shape[1], pixels.shape[0])
