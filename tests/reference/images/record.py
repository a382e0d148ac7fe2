"""Writes images.json: tiny images, and the shapes that PIL and OpenCV read from them."""

import base64
import io
import json
from pathlib import Path

import cv2
import numpy as np
from PIL import Image


def record(mode: str, format: str, orientation: int = 1) -> dict[str, object]:
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = orientation
    options = {"bits": 8} if orientation == 1 else {"exif": exif}
    Image.new(mode, (5, 2)).save(file, format, optimize=mode != "P", **options)
    return {
        "name": f"{mode} {format} {orientation}",
        "base64": base64.b64encode(file.getvalue()).decode(),
        "pil": np.array(Image.open(file)).shape,
        "cv2": cv2.imdecode(np.frombuffer(file.getvalue(), np.uint8), cv2.IMREAD_COLOR).shape,
    }


images = [
    *[record(mode, "PNG") for mode in ("L", "LA", "P", "RGB", "RGBA")],
    *[record(mode, "JPEG") for mode in ("L", "RGB", "CMYK")],
    record("RGB", "JPEG", orientation=6),
]
lines = ",\n".join(json.dumps(each) for each in images)
Path(__file__).with_name("images.json").write_text(f"[\n{lines}\n]\n")
