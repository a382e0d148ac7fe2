"""How our own Python sees the project. The rules are in project.cpp. Nothing can be written.

A relative path is looked for in each folder that the script may be run from.

A question for `read_header` is a kind, and then an option on each line, as in "skip=1". The readers
in web/project/data list the options, and explain the answers.

| Kind       | Answer                                                                      |
| ---------- | --------------------------------------------------------------------------- |
| bytes      | `length`                                                                    |
| checkpoint | `format`, and `make`, a function that builds what the file holds            |
| image      | `width`, `height`, `mode`, `is_turned`                                      |
| table      | `rows`, `is_ragged`, and `columns` of [name, dtype, levels, first, is_full] |
| tensors    | `format`, and `tensors` of [name, dtype, shape]                             |
| weights    | Of a script: as for a checkpoint, the weights that the user gave beside it  |
"""

from typing import Any

def find_path(path: str) -> str | None:
    """The absolute path of a file or a folder. None if it is absent, out of bounds or unknown."""

def read_text(path: str) -> str:
    """A file's text. If it cannot be read, an unknown string that remembers why."""

def read_header(path: str, question: str) -> dict[str, Any] | str | None:
    """What a data file holds, or words for why that is not known. None if it is not at hand."""

def names_in(folder: str) -> list[str] | None:
    """What a folder holds, where a folder's name ends in "/". None if it cannot be listed."""

def parse_settings(format: str, text: str) -> Any:
    """Text in a format such as "json", as plain values. Unknown if the host cannot parse it."""

def import_module(name: str) -> Any:
    """The module of an absolute, dotted name, as `import` finds it."""

def is_pinned_below(distribution: str, version: str) -> bool:
    """Whether the project's requirements allow only earlier versions of the distribution."""

def pinned_version(distribution: str) -> str | None:
    """The one version that the project's requirements allow, if there is only one."""

def flag_default[T](flag: str, value: T) -> T:
    """The value, marked as a flag's default, so a `raise` that depends on it is only a note."""

def required_int(name: str) -> int:
    """A variable for an int that the script must be given. Its first requirement binds it."""

def has_imported(module: str) -> bool:
    """Whether the program has imported one of our models by that name."""

def command_line() -> list[str]:
    """`sys.argv`: the script's path, and then its arguments."""

def script_folder() -> str:
    """The first entry of `sys.path`. An unknown string for a script that is not in a folder."""

def working_folder() -> str:
    """The likeliest folder for the script to be run from. It may be unknown too."""
