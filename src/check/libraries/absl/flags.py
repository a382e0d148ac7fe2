"""`absl.flags`, for the checker to run. Each flag is parsed as soon as it is defined."""

import sys
from argparse import ArgumentParser
from typing import Any

from _checker import lost, some_value, surely
from _command_line import known_words


class _Values:
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return some_value()

    __getattr__ = __getitem__ = __call__


FLAGS = _Values()


class FlagHolder:
    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def value(self) -> Any:
        return getattr(FLAGS, self.name)


def mark_flag_as_required(flag_name: Any) -> None:
    name = flag_name.name if isinstance(flag_name, FlagHolder) else flag_name
    if surely(getattr(FLAGS, name) is None):
        setattr(FLAGS, name, lost(some_value(), f"The script's argument `--{name}` is not given."))


def mark_flags_as_required(flag_names: Any) -> None:
    for name in flag_names:
        mark_flag_as_required(name)


def _definer(convert: Any, is_switch: bool = False) -> Any:
    def define(name: str, default: Any, *details: Any, required: bool = False, **more: Any) -> Any:
        parser = ArgumentParser(allow_abbrev=False)
        flags = ["--" + name, *(["-" + more["short_name"]] if "short_name" in more else [])]
        nargs = "?" if is_switch else None
        parser.add_argument(
            *flags, dest=name, type=convert, default=default, nargs=nargs, const=True
        )
        if is_switch:
            parser.add_argument("--no" + name, dest=name, action="store_false")
        value = getattr(parser.parse_known_args()[0], name)
        if any([word.startswith("--flagfile") for word in known_words(sys.argv)]):
            value = lost(some_value(), "The checker does not read `--flagfile`.")
        setattr(FLAGS, name, value)
        if required:
            mark_flag_as_required(name)
        return FlagHolder(name)

    return define


DEFINE_string = DEFINE_enum = _definer(str)
DEFINE_integer = _definer(int)
DEFINE_float = _definer(float)
DEFINE_list = _definer(lambda text: [each.strip() for each in text.split(",")] if text else [])
DEFINE_bool = DEFINE_boolean = _definer(lambda text: text.lower() in ("true", "t", "1"), True)
