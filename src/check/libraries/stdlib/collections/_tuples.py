"""`namedtuple`."""

from typing import Any

from _checker import named_tuple, surely


def namedtuple(typename: str, field_names: Any, *, defaults: Any = None, **options: Any) -> Any:
    is_text = isinstance(field_names, str)
    names = field_names.replace(",", " ").split() if is_text else list(field_names)

    class Fields:
        _fields = tuple(names)
        _field_defaults = dict(zip(reversed(names), reversed(defaults or ())))

        def __new__(cls, *args: Any, **kwargs: Any) -> Any:
            # Older code sets the defaults on this function.
            usual = dict(zip(reversed(names), reversed(new.__defaults__ or ())))
            given = {**usual, **dict(zip(names, args)), **kwargs}
            for name in names:
                if surely(name not in given):
                    raise TypeError(f"the field {name} is missing")
            return named_tuple(cls, names, [given[name] for name in names])

        @classmethod
        def _make(cls, items: Any) -> Any:
            return cls(*items)

        def _asdict(self: Any) -> Any:
            return dict(zip(names, self))

        def _replace(self, **changes: Any) -> Any:
            return Fields.__new__(type(self), **{**self._asdict(), **changes})

    new: Any = Fields.__new__
    new.__defaults__ = tuple(defaults or ())
    return Fields
