"""`PIL.ImageOps`."""

from typing import Any


def grayscale(image: Any) -> Any:
    return image.convert("L")


def fit(image: Any, size: Any, *args: Any, **options: Any) -> Any:
    return image.resize(size)


def mirror(image: Any) -> Any:
    return image.copy()


pad = fit
flip = invert = mirror
