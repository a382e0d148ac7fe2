"""What each argument does to the namespace."""

from typing import Any

from _checker import lost, some_bool, some_float, some_int, some_text, some_value, surely
from _project import required_int

SUPPRESS = "==SUPPRESS=="


class Action:
    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
        **others: Any,
    ) -> None:
        self.option_strings, self.dest, self.nargs, self.const = option_strings, dest, nargs, const
        self.default, self.type, self.choices, self.required = default, type, choices, required
        self.help, self.metavar = help, metavar


class BooleanOptionalAction(Action):
    def __init__(self, option_strings: list[str], dest: str, **options: Any) -> None:
        self._denials = ["--no-" + flag[2:] for flag in option_strings if flag[:2] == "--"]
        super().__init__(option_strings + self._denials, dest, nargs=0, **options)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, option_string not in self._denials)


# For each name of an action: what it takes for granted, and the new value, from the old one.
_KINDS: dict[Any, tuple[dict[str, Any], Any]] = {
    "store": ({}, lambda old, given: given),
    "store_const": ({"nargs": 0}, lambda old, given: given),
    "store_true": ({"nargs": 0, "const": True, "default": False}, lambda old, given: given),
    "store_false": ({"nargs": 0, "const": False, "default": True}, lambda old, given: given),
    "append": ({}, lambda old, given: [*(old or ()), given]),
    "append_const": ({"nargs": 0}, lambda old, given: [*(old or ()), given]),
    "extend": ({}, lambda old, given: [*(old or ()), *given]),
    "count": ({"nargs": 0}, lambda old, given: (old or 0) + 1),
    "help": ({"nargs": 0, "default": SUPPRESS}, lambda old, given: exit()),
    "version": ({"nargs": 0, "default": SUPPRESS}, lambda old, given: exit()),
}
_UNKNOWN_KIND = ({}, lambda old, given: some_value())


class _Standard(Action):
    _update: Any

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        old = getattr(namespace, self.dest, None)
        setattr(namespace, self.dest, self._update(old, self.const if self.nargs == 0 else values))


def make_action(kind: Any, flags: list[str], dest: str, options: dict[str, Any]) -> Any:
    if surely(isinstance(kind, type) and issubclass(kind, Action)):
        return kind(option_strings=flags, dest=dest, **options)
    implied, update = _KINDS[kind] if surely(kind in _KINDS) else _UNKNOWN_KIND
    action = _Standard(flags, dest, **{**implied, **options})
    action._update = update
    return action


def name_of(action: Action) -> str:
    flags = action.option_strings
    return ([flag for flag in flags if flag[:2] == "--"] or flags or [action.dest])[0]


def convert(action: Action, word: Any) -> Any:
    return word if action.type is None else action.type(word)


def value_from(action: Action, words: list[str]) -> Any:
    values = [convert(action, word) for word in words]
    if action.nargs not in (None, "?"):
        return values
    if values:
        return values[0]
    return convert(action, action.const) if isinstance(action.const, str) else action.const


def missing_value(action: Any) -> Any:
    """For an argument that has to be given, and is not."""
    why = f"The script's argument `{name_of(action)}` is not given."
    makers = {int: some_int, float: some_float, bool: some_bool, str: some_text, None: some_text}
    is_stored = isinstance(action, _Standard) and action._update is _KINDS["store"][1]
    is_plain = surely(is_stored and action.type in makers)
    is_single = not is_stored or action.nargs in (None, "?")
    if surely(is_plain and is_single and action.type is int):
        return lost(required_int(action.dest), why)
    value = lost(makers[action.type]() if is_plain else some_value(), why)
    if is_single:
        return value
    return [value] * (action.nargs if isinstance(action.nargs, int) else lost(some_int(), why))
