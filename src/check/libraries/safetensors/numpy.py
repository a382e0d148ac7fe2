"""`safetensors.numpy`."""

from typing import Any

import numpy
from _data import write_second

from safetensors import _load


def load_file(filename: Any) -> Any:
    return _load(filename, numpy)


save_file = write_second
