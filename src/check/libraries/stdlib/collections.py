"""`collections`, for the checker to run."""

from _checker import named_tuple

OrderedDict = dict


def namedtuple(typename, field_names, defaults=()):
    is_text = isinstance(field_names, str)
    names = field_names.replace(",", " ").split() if is_text else list(field_names)
    fallbacks = dict(zip(reversed(names), reversed(defaults)))

    class Fields:
        _fields = tuple(names)

        def __new__(cls, *args, **kwargs):
            given = {**fallbacks, **dict(zip(names, args)), **kwargs}
            return named_tuple(cls, names, [given[name] for name in names])

        def _asdict(self):
            return dict(zip(names, self))

        def _replace(self, **changes):
            return Fields(**{**self._asdict(), **changes})

    return Fields
