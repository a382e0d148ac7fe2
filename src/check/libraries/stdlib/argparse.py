"""`argparse`, for the checker to run. Every option has its default."""

from types import SimpleNamespace

from _checker import some_bool, some_float, some_int, some_text, unmodelled


class Namespace(SimpleNamespace):
    def _get_kwargs(self):
        return list(vars(self).items())

    def __contains__(self, name):
        return name in vars(self)


def _any_value_of(kind):
    makers = {int: some_int, float: some_float, bool: some_bool, str: some_text, None: some_text}
    return makers.get(kind, unmodelled)()


class ArgumentParser:
    def __init__(self, *args, **kwargs):
        self.defaults = {}

    def add_argument(self, *flags, dest=None, type=None, action=None, required=False, **others):
        flag = [*[each for each in flags if each.startswith("--")], *flags, dest][0]
        name = dest or flag[2 if flag[:2] == "--" else 1 if flag[0] == "-" else 0 :].replace(
            "-", "_"
        )
        default = others.get("default", {"store_true": False, "store_false": True}.get(action))
        if required or not flag.startswith("-"):
            default = _any_value_of(type)
            if others.get("nargs", "?") != "?":
                default = [default] * some_int()
        elif isinstance(default, str) and type is not None:
            default = type(default)
        self.defaults[name] = default

    def add_argument_group(self, *args, **kwargs):
        return self

    add_mutually_exclusive_group = add_argument_group

    def set_defaults(self, **defaults):
        self.defaults.update(defaults)

    def parse_args(self, args=None, namespace=None):
        # Arguments that the program gives itself are not read.
        return unmodelled(args) if args else Namespace(**self.defaults)

    def parse_known_args(self, args=None, namespace=None):
        return self.parse_args(args), []

    def __getattr__(self, name):
        return lambda *args, **kwargs: unmodelled(self)
