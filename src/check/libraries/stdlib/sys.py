"""`sys`, for the checker to run."""

from _project import command_line, script_folder

argv = command_line()
path = [script_folder()]


def exit(status: object = None) -> None:
    raise SystemExit(status)
