"""`os`, for the checker to run."""

from _checker import some_bool, some_text, some_value


class _Environment:
    """It knows only the variables that the program sets."""

    def __init__(self) -> None:
        self._written: dict[str, str] = {}

    def __setitem__(self, name: str, value: str) -> None:
        self._written[name] = value

    def __getitem__(self, name: str) -> str:
        return self._written.get(name, some_text())

    def __contains__(self, name: str) -> bool:
        return name in self._written or some_bool()

    def __getattr__(self, name: str) -> object:
        return some_value()


environ = _Environment()
