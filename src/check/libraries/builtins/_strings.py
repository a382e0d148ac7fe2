"""The methods of `str`, for the checker to run. `_str_join` is the method `join`.

Only `split` and `in` are exact beyond ASCII, so the methods that paths need are built on them.
"""

from collections.abc import Iterable
from typing import Any

from _checker import some_bool, some_int, some_text, surely

_DIGITS = "0123456789"
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _is_known_text(value: object) -> bool:
    return surely(isinstance(value, str) and value == value)


def _is_known_ascii(text: str) -> bool:
    return _is_known_text(text.lower())


def _str_removeprefix(self: str, prefix: str) -> str:
    return self[len(prefix) :] if self.startswith(prefix) else self


def _str_removesuffix(self: str, suffix: str) -> str:
    return self[: len(self) - len(suffix)] if self.endswith(suffix) else self


def _str_join(self: str, parts: Iterable[str]) -> str:
    text = ""
    for index, part in enumerate(parts):
        text = part if index == 0 else text + self + part
    return text


def _str_replace(self: str, old: str, new: str, count: int = -1) -> str:
    return new.join(self.split(old, count))


def _str_rsplit(self: str, sep: Any = None, maxsplit: int = -1) -> list[str]:
    backwards = self[::-1].split(None if sep is None else sep[::-1], maxsplit)
    return [part[::-1] for part in reversed(backwards)]


def _str_partition(self: str, sep: str) -> tuple[str, str, str]:
    parts = self.split(sep, 1)
    return (self, "", "") if len(parts) == 1 else (parts[0], sep, parts[1])


def _str_rpartition(self: str, sep: str) -> tuple[str, str, str]:
    parts = self.split(sep) if surely(len(sep) == 1) else self.rsplit(sep, 1)
    return ("", "", self) if len(parts) == 1 else (sep.join(parts[:-1]), sep, parts[-1])


def _str_splitlines(self: str) -> list[str]:
    text = self.replace("\r\n", "\n") if surely("\r" in self) else self
    if not _is_known_ascii(text) or any(each in text for each in "\r\v\f\x1c\x1d\x1e"):
        return [self + some_text()] * some_int()
    lines = text.split("\n")
    return lines[:-1] if lines[-1] == "" else lines


def _str_find(self: str, sub: str) -> int:
    return len(self.partition(sub)[0]) if sub in self else -1


def _str_rfind(self: str, sub: str) -> int:
    return len(self.rpartition(sub)[0]) if sub in self else -1


def _str_index(self: str, sub: str) -> int:
    if surely(sub not in self):
        raise ValueError("the substring is not found")
    return self.find(sub)


def _str_count(self: str, sub: str) -> int:
    return len(self.split(sub)) - 1


def _str_capitalize(self: str) -> str:
    return self[:1].upper() + self[1:].lower()


def _str_title(self: str) -> str:
    if not _is_known_ascii(self):
        return some_text()
    pairs = zip(" " + self, self)
    return "".join([each.lower() if last in _LETTERS else each.upper() for last, each in pairs])


def _str_casefold(self: str) -> str:
    return self.lower()


def _str_ljust(self: str, width: int, fillchar: str = " ") -> str:
    return self + fillchar * max(width - len(self), 0)


def _str_rjust(self: str, width: int, fillchar: str = " ") -> str:
    return fillchar * max(width - len(self), 0) + self


def _str_zfill(self: str, width: int) -> str:
    signs = int(self[:1] in ("+", "-"))
    return self[:signs] + self[signs:].rjust(width - signs, "0")


def _consists_of(text: str, characters: str) -> bool:
    return text != "" and text.strip(characters) == "" if _is_known_ascii(text) else some_bool()


def _str_isdigit(self: str) -> bool:
    return _consists_of(self, _DIGITS)


_str_isdecimal = _str_isnumeric = _str_isdigit


def _str_isalpha(self: str) -> bool:
    return _consists_of(self, _LETTERS)


def _str_isalnum(self: str) -> bool:
    return _consists_of(self, _LETTERS + _DIGITS)


def _str_isspace(self: str) -> bool:
    return _consists_of(self, " \t\n\r\v\f\x1c\x1d\x1e\x1f")


def _str_islower(self: str) -> bool:
    return self == self.lower() and self != self.upper()


def _str_isupper(self: str) -> bool:
    return self == self.upper() and self != self.lower()
