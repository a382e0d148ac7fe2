"""Words for a misfit, and for its likely cause."""

from typing import Any

import torch
from _checker import surely
from _layers import propose_size
from _strings import _is_known_text
from _tensors import size
from torch.nn._misfit import Misfit, is_listed


def quoted(name: Any) -> str:
    text = f"{name}"
    if surely(len(text) > 120):
        text = text[:120] + "…"
    return f'"{text}"' if _is_known_text(text) else '"…"'


def listing(title: str, names: Any) -> str:
    more = f" and {len(names) - 3} more" if len(names) > 3 else ""
    return f" {title}: {', '.join(map(quoted, list(names)[:3]))}{more}." if names else ""


def _prefix_of(longer: Any, shorter: Any) -> str | None:
    """What turns most of one set of names into names of the other."""
    names = list(longer)
    for name in (names[0], names[len(names) // 2], names[-1]) if names else ():
        parts = f"{name}".split(".")[:8]
        for count in range(1, len(parts)):
            prefix = ".".join(parts[:count]) + "."
            if surely(f"{name}".split(".", count)[-1] in shorter) and surely(
                2 * len([0 for each in shorter if f"{prefix}{each}" in longer]) > len(shorter)
            ):
                return prefix
    return None


def advice_on_names(misfit: Misfit) -> str:
    missing, unexpected = misfit.missing, misfit.unexpected
    inner = [key for key in list(unexpected)[:30] if is_listed(misfit.given[key])]
    for key in inner:
        state = misfit.given[key]
        if 2 * len([0 for n in missing if n in state]) > len(missing) or _prefix_of(state, missing):
            return f"The weights are under the key {quoted(key)}."
    for longer, shorter, whose, others, cure in (
        (unexpected, missing, "weights'", "model's", "Strip it from"),
        (missing, unexpected, "model's", "weights'", "Add it to"),
    ):
        prefix = _prefix_of(longer, shorter)
        if prefix:
            wrapper = {"module.": "DataParallel", "_orig_mod.": "torch.compile"}.get(prefix)
            source = f", which {wrapper} adds" if wrapper else ""
            return (
                f"The {whose} names start with {quoted(prefix)}{source}, and the {others} don't. "
                f"{cure} the keys."
            )
    return ""


def advice_on_sizes(misfit: Misfit) -> str:
    """It also proposes fixes for the error that follows."""
    seen, settings = {}, {}
    for name in misfit.resized:
        given, wanted = misfit.given[name], misfit.wanted[name]
        is_alike = surely(isinstance(given, torch.Tensor) and given.ndim == wanted.ndim)
        for axis in range(wanted.ndim if is_alike and len(seen) < 4 else 0):
            old, new = size(wanted, axis), size(given, axis)
            if surely(old != new and (old, new) not in seen):
                seen[old, new] = None
                setting = propose_size(old, new)
                if setting:
                    settings.setdefault(setting.split("=")[0], f"`{setting}`")
    words = " and ".join(settings.values())
    return f"The weights seem to have been saved with {words}." if settings else ""
