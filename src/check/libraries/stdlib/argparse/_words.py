"""Sharing out a command line's words among a parser's arguments."""

from typing import Any

from _checker import surely

_MANY = 1 << 20
# The `nargs` of a subcommand, which takes its name and all that follows.
SUBCOMMAND = "A..."
_LIMITS = {
    None: (1, 1),
    "?": (0, 1),
    "*": (0, _MANY),
    "+": (1, _MANY),
    "...": (0, _MANY),
    SUBCOMMAND: (1, _MANY),
}


def _limits_of(action: Any) -> tuple[int, int]:
    return _LIMITS.get(action.nargs, (action.nargs, action.nargs))


class Reading:
    """`uses` has an action, its flag and its words. `fault` says what the real parser refuses."""

    def __init__(self, parser: Any, words: list[str]) -> None:
        self.uses: list[tuple[Any, str | None, list[str]]] = []
        self.unused: list[str] = []
        self.fault: str | None = None
        self._parser, self._words, self._takes_flags = parser, words, True
        actions = parser._list_actions() if words else []
        self._flags = {flag: each for each in actions for flag in each.option_strings}
        self._positionals = [each for each in actions if not each.option_strings]
        while self._words and self.fault is None:
            if surely(self._words[0] == "--" and self._takes_flags):
                self._words, self._takes_flags = self._words[1:], False
            elif self._is_flag(self._words[0]):
                self._read_flag(self._take(1)[0])
            else:
                self._read_positional()

    def _is_flag(self, word: str) -> bool:
        if not surely(self._takes_flags and len(word) > 1 and word[0] in self._parser.prefix_chars):
            return False
        is_number = word[1:].replace(".", "", 1).isdigit()
        return word.partition("=")[0] in self._flags or not (is_number or " " in word)

    def _take(self, count: int) -> list[str]:
        taken, self._words = self._words[:count], self._words[count:]
        return taken

    def _count_values(self) -> int:
        for count, word in enumerate(self._words):
            if self._is_flag(word):
                return count
        return len(self._words)

    def _read_flag(self, word: str) -> None:
        flag, sign, value = word.partition("=")
        attached = [value] if sign else []
        if flag not in self._flags:
            may_shorten = self._parser.allow_abbrev
            longer = [each for each in self._flags if may_shorten and each.startswith(flag)]
            if len(longer) > 1:
                self.fault = f"`{flag}` may stand for several of the script's arguments."
                return
            if not longer and word[:2] not in self._flags:
                self.unused.append(word)
                return
            flag, attached = (longer[0], attached) if longer else (word[:2], [word[2:]])
        action = self._flags[flag]
        fewest, most = _limits_of(action)
        if most == 0 and attached and not sign:
            # As in `-xvf`.
            self._words, attached = [word[0] + attached[0], *self._words], []
        available = len(self._words) if action.nargs == "..." else self._count_values()
        values = attached or self._take(min(most, available))
        if not fewest <= len(values) <= most:
            self.fault = f"The script's argument `{flag}` is given the wrong number of values."
        self.uses.append((action, flag, values))

    def _read_positional(self) -> None:
        if not self._positionals:
            self.unused += self._take(1)
            return
        action = self._positionals.pop(0)
        fewest, most = _limits_of(action)
        available = self._count_values()
        if action.nargs in ("...", SUBCOMMAND):
            count = len(self._words)
        else:
            # It leaves enough words for as many of the later ones as these words can satisfy.
            count = available
            for later in self._positionals:
                if count - _limits_of(later)[0] < fewest:
                    break
                count -= _limits_of(later)[0]
        if count < fewest:
            self.fault = f"The script's argument `{action.dest}` is given too few values."
        elif count > 0:
            self.uses.append((action, None, self._take(min(count, most))))
        if self._positionals and self._positionals[0].nargs == "..." and self._words:
            self._read_positional()
