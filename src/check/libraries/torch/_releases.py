"""PyTorch's version, and the names that it has deprecated or removed."""

from typing import Any

from _checker import some_bool, some_value
from _project import is_pinned_below
from _versions import Version, removal_of, version_of, warn_if_pinned

_REMOVALS = {
    "1.2": "btrifact btrifact_with_info btrisolve btriunpack gesv potrf potri potrs pstrf trtrs",
    "1.3": "gels",
    "1.8": "ifft irfft rfft",
}


class _TorchVersion(Version):
    """A string that compares as a version."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.__plain__ = text

    def __len__(self) -> int:
        return len(self.__plain__)

    def __getitem__(self, index: Any) -> str:
        return self.__plain__[index]


_VERSION = version_of("torch", "2.10.0")
# Before 1.10 it was a plain string.
__version__ = _VERSION if is_pinned_below("torch", "1.10") else _TorchVersion(_VERSION)
has_cuda = has_cudnn = has_mkldnn = has_mps = some_bool()


def __getattr__(name: str) -> Any:
    release = removal_of(name, _REMOVALS)
    if release and warn_if_pinned(f"torch.{name}", "PyTorch", release, ("torch", release)):
        return some_value()
