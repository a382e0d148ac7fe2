"""`absl.app`, for the checker to run."""

from typing import Any

from _checker import some_int, some_text


def run(main: Any, argv: Any = None, flags_parser: Any = None) -> None:
    main([some_text()] * some_int())
