"""`argparse`, for the checker to run, with the script's own arguments."""

from argparse._actions import SUPPRESS, Action, BooleanOptionalAction
from argparse._parser import ArgumentParser, Namespace

OPTIONAL = "?"
ZERO_OR_MORE = "*"
ONE_OR_MORE = "+"
REMAINDER = "..."


class ArgumentError(Exception): ...


class ArgumentTypeError(Exception): ...
