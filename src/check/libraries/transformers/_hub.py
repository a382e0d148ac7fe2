"""Finds a pretrained model's files, in the project or in the Hugging Face cache."""

from typing import Any

import _disk
from _checker import surely
from _project import names_in, parse_settings, read_text

# Where the host shows the cache.
_CACHE = "/hugging-face"


def find(model: Any, file: str, options: Any) -> str | None:
    """`options` are the keywords of `from_pretrained`. None if the file is not at hand."""
    name = _disk.text_of_path(model)
    file = (options.get("subfolder") or ".") + "/" + file
    if names_in(name) is None:
        cache = _disk.text_of_path(options.get("cache_dir") or _CACHE)
        folder = cache + "/models--" + name.replace("/", "--")
        revision = options.get("revision") or "main"
        branch = _disk.locate(f"{folder}/refs/{revision}")
        name = f"{folder}/snapshots/{read_text(branch).strip() if branch else revision}"
    return _disk.locate(name + "/" + file)


def settings_in(model: Any, file: str, options: Any) -> dict[str, Any] | None:
    path = find(model, file, options)
    settings = None if path is None else parse_settings("json", read_text(path))
    return settings if surely(isinstance(settings, dict)) else None


def save_pretrained(self: Any, save_directory: Any, *args: Any, **options: Any) -> None:
    """What the folder held can no longer be trusted."""
    _disk.change(_disk.text_of_path(save_directory) + "/config.json")
