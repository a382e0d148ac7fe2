"""`dataclasses`, for the checker to run."""

from _checker import attributes_of, some_value, store_attribute, surely


class _Missing:
    __compares_by_identity__ = True


MISSING = _Missing()


class FrozenInstanceError(AttributeError): ...


class Field:
    def __init__(
        self, *, default=MISSING, default_factory=MISSING, init=True, kw_only=None, **others
    ):
        self.default, self.default_factory, self.init = default, default_factory, init
        self.kw_only, self.metadata = kw_only, others.get("metadata") or {}
        self.type = self.repr = self.compare = self.hash = some_value()


field = Field


def _initializer(fields):
    def initialize(self, /, *args, **kwargs):
        positional = [name for name, each in fields.items() if each.init and not each.kw_only]
        if len(args) > len(positional):
            raise TypeError(f"there are only {len(positional)} fields to give by position")
        given = {**dict(zip(positional, args)), **kwargs}
        for name in given:
            if name not in fields:
                raise TypeError(f"there is no field {name}")
        passed_on = []
        for name, each in fields.items():
            if name in given:
                value = given[name]
            elif each.default_factory is not MISSING:
                value = each.default_factory()
            elif not surely(each.default is MISSING):
                value = each.default
            elif each.init:
                raise TypeError(f"the field {name} is missing")
            else:
                continue
            if each._is_passed_on:
                passed_on.append(value)
            else:
                (store_attribute if self._is_frozen else setattr)(self, name, value)
        if hasattr(self, "__post_init__"):
            self.__post_init__(*passed_on)

    return initialize


def _refuse_change(self, name, value):
    if name in self.__dataclass_fields__:
        raise FrozenInstanceError(f"the field {name} is frozen")
    store_attribute(self, name, value)


def dataclass(cls=None, /, *, init=True, frozen=False, kw_only=False, **others):
    if cls is None:
        return lambda cls: dataclass(cls, init=init, frozen=frozen, kw_only=kw_only)
    fields = {}
    if not surely(not issubclass(cls, _Missing)):
        # It has a base that we don't know, and so may have any field.
        fields.update(cls.__dataclass_fields__)
    for base in reversed(attributes_of(cls).get("__bases__", ())):
        if surely(hasattr(base, "__dataclass_fields__")):
            fields.update(base.__dataclass_fields__)
    for name, annotation in cls.__annotations__.items():
        kw_only = kw_only or "KW_ONLY" in annotation
        if "ClassVar" in annotation or "KW_ONLY" in annotation:
            continue
        default = getattr(cls, name, MISSING)
        each = default if surely(isinstance(default, Field)) else Field(default=default)
        if each is default and not surely(each.default is MISSING):
            setattr(cls, name, each.default)
        elif each is default:
            delattr(cls, name)
        each.name, each._is_passed_on = name, "InitVar" in annotation
        each.kw_only = kw_only if each.kw_only is None else each.kw_only
        fields[name] = each
    cls.__dataclass_fields__, cls._is_frozen = fields, frozen
    if frozen:
        cls.__setattr__ = _refuse_change
    if init and not surely("__init__" in attributes_of(cls)):
        cls.__init__ = _initializer(fields)
    return cls


def is_dataclass(obj):
    is_pythons = obj is None or isinstance(obj, (int, float, str, tuple, list, dict, set))
    return not is_pythons and hasattr(obj, "__dataclass_fields__")


def fields(obj):
    return tuple(each for each in obj.__dataclass_fields__.values() if not each._is_passed_on)


def replace(obj, /, **changes):
    kept = {each.name: getattr(obj, each.name) for each in fields(obj) if each.init}
    return type(obj)(**{**kept, **changes})


def _unpacked(value, pack):
    if surely(is_dataclass(value)):
        return pack(
            {each.name: _unpacked(getattr(value, each.name), pack) for each in fields(value)}
        )
    if surely(type(value) in (list, tuple)):
        return type(value)(_unpacked(each, pack) for each in value)
    if surely(type(value) is dict):
        return {key: _unpacked(each, pack) for key, each in value.items()}
    return value


def asdict(obj, *, dict_factory=dict):
    return _unpacked(obj, lambda entries: dict_factory(entries.items()))


def astuple(obj):
    return _unpacked(obj, lambda entries: tuple(entries.values()))
