"""`torch.hub`, for the models that torchvision also has."""

from typing import Any

import torchvision
from _checker import surely, unmodelled

_HUBS_OWN = ("source", "trust_repo", "force_reload", "verbose", "skip_validation")


def load(repo_or_dir: str, model: str, *args: Any, **options: Any) -> Any:
    if not surely(repo_or_dir.split(":")[0] == "pytorch/vision"):
        return unmodelled()
    options = {name: each for name, each in options.items() if name not in _HUBS_OWN}
    return getattr(torchvision.models, model)(*args, **options)
