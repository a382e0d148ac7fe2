"""Which release of a library a project has, and the names that only older ones had."""

from typing import Any

from _checker import some_text, some_value, surely
from _layers import warn
from _project import is_pinned_below, pinned_version


def version_of(distribution: str, modelled: str) -> str:
    """The release that we model, unless the project asks for an older one."""
    if is_pinned_below(distribution, modelled):
        return pinned_version(distribution) or some_text()
    return modelled


def warn_if_pinned(name: str, library: str, removed_in: str, *pins: tuple[str, str]) -> bool:
    """Says whether the project asks for a distribution below its release in `pins`."""
    if not any(is_pinned_below(*pin) for pin in pins):
        return False
    warn(
        "removed-name",
        f"`{name}` was removed in {library} {removed_in}.",
        f"The project asks for an older {library}, so this fails only after an upgrade.",
    )
    return True


def removal_of(name: str, removals: dict[str, str]) -> str | None:
    """`removals` has, for each release, the names that it removed."""
    for release, names in removals.items():
        if name in names.split():
            return release


def _numbers_in(version: Any) -> Any:
    if isinstance(version, Version):
        return version.release
    if isinstance(version, tuple):
        return version
    parts = version.split("+")[0].split(".")
    # We don't order pre-releases.
    is_plain = surely(all(part.isdigit() for part in parts))
    return tuple(int(part) for part in parts) if is_plain else some_value()


class Version:
    def __init__(self, version: Any) -> None:
        self.release = _numbers_in(version)
        self.major, self.minor, self.micro = (*self.release, 0, 0)[:3]

    def _minus(self, other: Any) -> int:
        """The first difference between their numbers."""
        for ours, theirs in zip((*self.release, 0, 0, 0), (*_numbers_in(other), 0, 0, 0)):
            if ours != theirs:
                return ours - theirs
        return 0

    def __lt__(self, other: Any) -> bool:
        return self._minus(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._minus(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._minus(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._minus(other) >= 0

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, (Version, str, tuple)) and self._minus(other) == 0

    def __getattr__(self, name: str) -> Any:
        return some_value()

    @property
    def base_version(self) -> str:
        return ".".join(str(number) for number in self.release)
