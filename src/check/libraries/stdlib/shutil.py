"""`shutil`, for the checker to run. What it overwrites is unknown from then on."""

from os import path
from typing import Any

import _disk
from _checker import some_text


def copyfile(src: Any, dst: Any, **options: Any) -> str:
    _disk.may_raise()
    is_folder = _disk.locate(dst) is not None and path.isdir(dst)
    _disk.change(path.join(dst, path.basename(src)) if is_folder else dst)
    return some_text()


copy = copy2 = copyfile


def move(src: Any, dst: Any, **options: Any) -> str:
    _disk.change(src)
    return copyfile(src, dst)


def rmtree(path: Any, *options: Any, **more: Any) -> None:
    _disk.may_raise()
    _disk.change(path)
