"""`dataclasses`, for the checker to run."""

import copy

from _checker import surely


class field:
    def __init__(self, *, default=..., default_factory=None, init=True, **others):
        self.default, self.default_factory, self.init = default, default_factory, init


def _initialize(self, *args, **kwargs):
    fields = self.__dataclass_fields__
    given = {**dict(zip([name for name in fields if fields[name].init], args)), **kwargs}
    for name in given:
        if name not in fields:
            raise TypeError(f"there is no field {name}")
    for name, each in fields.items():
        if name in given:
            setattr(self, name, given[name])
        elif each.default_factory is not None:
            setattr(self, name, each.default_factory())
        elif each.default is not ...:
            setattr(self, name, each.default)
        elif each.init:
            raise TypeError(f"the field {name} is missing")
    if hasattr(self, "__post_init__"):
        self.__post_init__()


def dataclass(cls=None, /, *, init=True, **others):
    if cls is None:
        return lambda cls: dataclass(cls, init=init)
    fields = dict(getattr(cls, "__dataclass_fields__", {}))
    for name, annotation in cls.__annotations__.items():
        default = getattr(cls, name, ...)
        if "ClassVar" not in annotation:
            fields[name] = default if surely(isinstance(default, field)) else field(default=default)
    cls.__dataclass_fields__ = fields
    if init:
        cls.__init__ = _initialize
    return cls


def replace(instance, /, **changes):
    changed = copy.copy(instance)
    for name, value in changes.items():
        setattr(changed, name, value)
    return changed


def asdict(instance):
    return vars(instance)
