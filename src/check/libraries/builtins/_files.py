"""`open`, and the files that it gives. Nothing is ever written."""

from typing import Any

import _disk
from _checker import lost, some_int, some_text, some_value, surely
from _strings import _is_known_ascii, _is_known_text


class _Bytes(some_value()):  # pyrefly: ignore[invalid-inheritance]
    """Settings that were read in binary mode. Its unknown base makes any other use unknown."""

    def __init__(self, text: str) -> None:
        self._text = text

    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        return _decoded(self._text, encoding)


def _decoded(text: str, encoding: Any) -> str:
    is_utf8 = encoding is None or encoding.lower() in ("utf-8", "utf8", "utf_8", "utf-8-sig")
    if surely(is_utf8) or not _is_known_text(text) or _is_known_ascii(text):
        return text
    # No setting depends on how a comment is decoded.
    if all([_is_known_ascii(line) for line in text.split("\n") if line.split("#")[0].strip()]):
        return text
    return lost(some_text(), f"The checker does not decode {encoding}.")


class Stream:
    """`_rest` is the text that has not been read yet."""

    def __init__(self, text: Any, name: Any = None, mode: str = "r") -> None:
        self._rest, self.name, self.mode = text, name, mode

    def _give(self, text: str) -> Any:
        if surely("b" not in self.mode):
            return text
        if _is_known_text(text) and _disk.holds_settings(self.name):
            return _Bytes(text)
        return some_value() + text

    def _lose_place(self, *args: Any, **kwargs: Any) -> Any:
        if _is_known_text(self._rest):
            self._rest = lost(some_text(), "The checker does not follow this use of a file.")
        return some_value()

    def _take_rest(self) -> str:
        text = self._rest
        self._rest = "" if _is_known_text(text) else text
        return text

    def read(self, size: int | None = -1) -> Any:
        if not surely(size in (-1, None)):
            self._lose_place()
        return self._give(self._take_rest())

    def readline(self) -> Any:
        line, end, self._rest = self._rest.partition("\n")
        return self._give(line + end)

    def readlines(self) -> list[Any]:
        text = self._take_rest()
        if not _is_known_text(text):
            return [self._give(text)] * len(text)
        *lines, last = text.split("\n")
        return [self._give(line + "\n") for line in lines] + ([self._give(last)] if last else [])

    def __iter__(self) -> Any:
        text, lines = self._rest, self.readlines()
        # A loop may stop anywhere.
        self._rest = text
        self._lose_place()
        return iter(lines)

    def write(self, text: Any) -> int:
        self._lose_place()
        return some_int()

    def close(self, *exception: Any) -> None: ...

    def __enter__(self) -> "Stream":
        return self

    def __getattr__(self, name: str) -> Any:
        return some_value()

    __next__ = readline
    __exit__ = flush = close
    seek = truncate = writelines = readinto = _lose_place


def text_in(source: Any) -> Any:
    """What a parser of settings is given: a string, bytes or a stream."""
    if surely(isinstance(source, Stream)):
        return source._take_rest()
    return source._text if surely(isinstance(source, _Bytes)) else source


def open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> Stream:
    if not surely(mode.strip("rbtU") == ""):
        _disk.change(file)
    text = _decoded(_disk.read(file), encoding)
    if surely("\r" in text and "b" not in mode and newline is None):
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Stream(text, _disk.text_of_path(file), mode)
