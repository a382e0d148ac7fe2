"""`ArgumentParser`. A command line that the real one refuses gives unknown values, and a note."""

import sys
from argparse._actions import (
    SUPPRESS,
    Action,
    convert,
    make_action,
    missing_value,
    name_of,
    value_from,
)
from argparse._words import SUBCOMMAND, Reading
from types import SimpleNamespace
from typing import Any

from _checker import attributes_of, is_plain, lost, nothing, some_text, some_value, surely
from _command_line import known_words
from _project import flag_default


class Namespace(SimpleNamespace):
    def _get_kwargs(self) -> list[tuple[str, Any]]:
        return list(vars(self).items())

    def __contains__(self, name: str) -> bool:
        return name in attributes_of(self)


def _refuse(namespace: Any, why: str) -> Any:
    """Setting an attribute of unknown name makes them all unknown."""
    setattr(namespace, lost(some_text(), why), None)
    return namespace


class _Subcommands(Action):
    def add_parser(self, name: str, *, aliases: Any = (), help: Any = None, **options: Any) -> Any:
        parser = self.const(**options)
        for each in (name, *aliases):
            self.choices[each] = parser
        return parser

    def run(self, namespace: Any, words: list[str]) -> list[str]:
        if not surely(words[0] in self.choices):
            _refuse(namespace, f"The script has no subcommand `{words[0]}`.")
            return []
        if self.dest != SUPPRESS:
            setattr(namespace, self.dest, words[0])
        own, unused = self.choices[words[0]].parse_known_args(words[1:])
        for name, value in attributes_of(own).items():
            setattr(namespace, name, value)
        return unused


class ArgumentParser:
    def __init__(
        self,
        prog: Any = None,
        usage: Any = None,
        description: Any = None,
        epilog: Any = None,
        parents: Any = (),
        formatter_class: Any = None,
        prefix_chars: str = "-",
        fromfile_prefix_chars: Any = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        **others: Any,
    ) -> None:
        self.prefix_chars, self.allow_abbrev = prefix_chars, allow_abbrev
        self.argument_default, self._file_prefixes = argument_default, fromfile_prefix_chars or ""
        # Unlike a list's items, attributes stay apart when only one branch adds one.
        self._arguments = SimpleNamespace()
        self._defaults: dict[str, Any] = {}
        for parent in parents:
            for name, action in attributes_of(parent._arguments).items():
                setattr(self._arguments, name, action)
            self._defaults.update(parent._defaults)

    def add_argument(
        self, *flags: str, action: Any = None, dest: Any = None, **options: Any
    ) -> Any:
        if flags and flags[0][0] in self.prefix_chars:
            long = [flag for flag in flags if flag[1:2] in self.prefix_chars]
            dest = dest or (long or flags)[0].lstrip(self.prefix_chars).replace("-", "_")
        else:
            dest, flags = flags[0] if flags else dest, ()
            options["required"] = options.get("nargs") not in ("?", "*", "...")
        if "default" not in options and dest in self._defaults:
            options["default"] = self._defaults[dest]
        elif "default" not in options and self.argument_default is not None:
            options["default"] = self.argument_default
        made = make_action(action or "store", list(flags), dest, options)
        setattr(self._arguments, name_of(made), made)
        return made

    def add_argument_group(self, *args: Any, **kwargs: Any) -> "ArgumentParser":
        return self

    add_mutually_exclusive_group = add_argument_group

    def add_subparsers(self, *, dest: str = SUPPRESS, parser_class: Any = None, **_: Any) -> Any:
        made = _Subcommands([], dest, SUBCOMMAND, parser_class or type(self), SUPPRESS, choices={})
        setattr(self._arguments, SUBCOMMAND, made)
        return made

    def _list_actions(self) -> list[Any]:
        return list(attributes_of(self._arguments).values())

    def set_defaults(self, **defaults: Any) -> None:
        self._defaults.update(defaults)
        for action in self._list_actions():
            if action.dest in defaults:
                action.default = defaults[action.dest]

    def get_default(self, dest: str) -> Any:
        for action in self._list_actions():
            if action.dest == dest and action.default is not None:
                return action.default
        return self._defaults.get(dest)

    def _set_defaults_in(self, namespace: Any, given: list[Any]) -> None:
        settled = {name: None for name in attributes_of(namespace) if surely(name == name)}
        for action in self._list_actions():
            value = action.default
            is_missing = not any([action is each for each in given])
            if is_missing and surely(action.required):
                setattr(namespace, action.dest, missing_value(action))
            elif action.dest in settled or surely(isinstance(value, str) and value == SUPPRESS):
                continue
            else:
                if is_missing and surely(isinstance(value, str)):
                    value = convert(action, value)
                elif not action.option_strings and action.nargs in ("*", "...") and value is None:
                    value = []
                setattr(namespace, action.dest, flag_default(name_of(action), value))
            settled[action.dest] = None
        for name in self._defaults:
            if name not in settled:
                setattr(namespace, name, self._defaults[name])

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        namespace = Namespace() if namespace is None else namespace
        words = known_words(sys.argv[1:] if args is None else args)
        if not is_plain(len(self._list_actions())):
            return _refuse(namespace, "What this parser has been given is not known."), []
        names_file = self._file_prefixes and any(each[:1] in self._file_prefixes for each in words)
        if not is_plain(len(words)) or not surely(not names_file and words[:1] == words[:1]):
            return _refuse(namespace, "The arguments that this parses are not known."), some_value()
        reading = Reading(self, words)
        if reading.fault is not None:
            return _refuse(namespace, reading.fault), []
        given = [action for action, _, _ in reading.uses]
        if SUBCOMMAND in attributes_of(self._arguments) and not any(
            [isinstance(action, _Subcommands) for action in given]
        ):
            _refuse(namespace, "The script's subcommand is not given.")
        self._set_defaults_in(namespace, given)
        for action, flag, values in reading.uses:
            if isinstance(action, _Subcommands):
                reading.unused += action.run(namespace, values)
                continue
            value = value_from(action, values)
            if action.nargs is None and surely(action.choices and value not in action.choices):
                value = lost(some_value(), f"`{name_of(action)}` cannot be `{values[0]}`.")
            action(self, namespace, value, flag)
        return namespace, reading.unused

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        namespace, unused = self.parse_known_args(args, namespace)
        if surely(len(unused) > 0):
            _refuse(namespace, f"The script does not take the argument `{unused[0]}`.")
        return namespace

    parse_intermixed_args = parse_args

    def exit(self, status: int = 0, message: Any = None) -> None:
        raise SystemExit(message or status)

    def error(self, message: str) -> None:
        raise SystemExit(message)

    print_help = print_usage = nothing

    def __getattr__(self, name: str) -> Any:
        return some_value()
