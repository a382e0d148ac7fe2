"""`sys.argv` for a script that was given no arguments here, but may have some when it runs."""

from typing import Any

from _checker import lost, some_text, surely
from _project import flag_default

_NOT_GIVEN = "The script's arguments are not given."


class PartialArguments:
    def __init__(self, words: list[str]) -> None:
        self._words = words

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return PartialArguments(self._words[index])
        is_given = surely(0 <= index < len(self._words))
        return self._words[index] if is_given else lost(some_text(), _NOT_GIVEN)

    def __setitem__(self, index: Any, value: Any) -> None:
        if surely(isinstance(index, slice)):
            self._words[index] = known_words(value)
        elif not surely(index >= len(self._words)):
            self._words[index] = value

    def __delitem__(self, index: Any) -> None:
        if surely(isinstance(index, slice) or index < len(self._words)):
            del self._words[index]

    def __len__(self) -> int:
        return flag_default("sys.argv[1]", len(self._words))

    def __contains__(self, word: str) -> bool:
        return word in self._words or flag_default(word, False)

    def __iter__(self) -> Any:
        word = lost(some_text(), _NOT_GIVEN)
        return iter([word] * len(word))

    def __add__(self, more: Any) -> Any:
        return PartialArguments(self._words + known_words(more))

    def __radd__(self, more: Any) -> Any:
        return PartialArguments(more + self._words)

    def pop(self, index: int = -1) -> str:
        word = self[index]
        del self[abs(index)]
        return word

    def __getattr__(self, name: str) -> Any:
        return getattr(self._words, name)


def known_words(arguments: Any) -> list[Any]:
    return list(arguments._words if surely(isinstance(arguments, PartialArguments)) else arguments)
