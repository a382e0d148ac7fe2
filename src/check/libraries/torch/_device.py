"""`torch.device`, and the device that new tensors are made on."""

from typing import Any

from _checker import some_bool, some_text, some_value
from _devices import device_name, device_type, is_surely_reached, swap_default_device


class device:
    __is_immutable__ = True

    def __init__(self, type: Any, index: Any = None) -> None:
        name = device_name(type)
        is_numbered = index is not None and name in ("cuda", "xpu")
        self._device_name = f"{name}:{index}" if is_numbered else name

    @property
    def type(self) -> str:
        return device_type(self)

    @property
    def index(self) -> Any:
        return some_value()

    def __eq__(self, other: object) -> bool:
        return self.type == device_type(other) and (self.type == "cpu" or some_bool())

    def __str__(self) -> str:
        # A GPU's name may end in a number that we don't know.
        return "cpu" if self.type == "cpu" else some_text()

    def __enter__(self) -> Any:
        self._outer = swap_default_device(self)
        return self

    def __exit__(self, *exception: Any) -> None:
        swap_default_device(self._outer)


def set_default_device(device: Any) -> None:
    wanted = "cpu" if device is None else device
    swap_default_device(wanted if is_surely_reached() else some_text())


def get_default_device() -> device:
    name = swap_default_device("cpu")
    swap_default_device(name)
    return device(name)
