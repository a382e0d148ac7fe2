"""How a dict of weights differs from what a model holds."""

from collections.abc import Callable
from typing import Any

import torch
from _checker import is_plain, surely
from _layers import survey

# Each says whether a dict has the `_metadata` by which PyTorch knows that it should have a key.
# It is rebound and never changed, so that no loop has to go round again for it.
_versions: tuple[Callable[[Any, str], bool], ...] = ()


def versioned(state: Any, names: Any) -> Any:
    """Marks the dict itself, since one that is made from it has no `_metadata`."""
    global _versions
    _versions = (lambda other, name: other is state and name in names, *_versions[:15])
    return state


def is_listed(state: Any) -> bool:
    return surely(isinstance(state, dict)) and is_plain(len(state))


class Misfit:
    """What is listed is sure. Unless `is_whole`, there may be more."""

    def __init__(
        self,
        model: Any,
        given: Any,
        is_excused: Callable[[str], bool] = lambda name: False,
        shares_tied: bool = False,
        as_built: bool = False,
    ) -> None:
        wanted, gaps, ties = survey(model, as_built)
        shared = [ties.get(name, name) for name in [*ties, *ties.values()] if name in given]

        def is_seen(name: Any) -> bool:
            return not gaps or surely(not f"{name}.".startswith(gaps))

        def counts(name: Any) -> bool:
            return is_seen(name) and not is_excused(name)

        def is_needed(name: str) -> bool:
            # Older files lack this, so PyTorch asks for it only of one that says that it is new.
            if name.split(".")[-1] == "num_batches_tracked":
                return surely(any([has(given, name) for has in _versions]))
            return not (shares_tied and ties.get(name, name) in shared)

        self.wanted, self.given, self.gaps = wanted, given, gaps
        self.missing = {n: 0 for n in wanted if n not in given and counts(n) and is_needed(n)}
        self.unexpected = {n: 0 for n in given if n not in wanted and counts(n)}
        fits = {n: _fits(given[n], wanted[n]) for n in wanted if n in given and is_seen(n)}
        self.loaded = {n: 0 for n in fits if surely(fits[n])}
        self.resized = {n: 0 for n in fits if surely(not fits[n])}
        count = len(self.loaded) + len(self.resized)
        self.is_whole = not gaps and surely(count == len(fits))
        # A loop that is too long to follow leaves its dict open.
        if not is_plain(count + len(self.missing) + len(self.unexpected)):
            self.missing = self.unexpected = self.loaded = self.resized = {}
            self.is_whole = False


def _fits(given: Any, wanted: Any) -> bool:
    if not isinstance(given, torch.Tensor):
        return False
    # Before it had scalars, PyTorch saved them as vectors.
    return given.shape == wanted.shape or (wanted.ndim == 0 and given.shape == (1,))
