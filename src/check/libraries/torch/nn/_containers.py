"""Layers that hold other layers, as attributes."""

import torch
from _checker import is_plain, some_value, surely, unmodelled
from _layers import named_members, named_parts, parts
from torch.nn._module import Module, Parameter


class _Container(Module):
    def __init__(self):
        # If it is not known how often this has grown, neither are the parts.
        self._additions = []

    def _add(self, name, part):
        self._additions.append(None)
        setattr(self, name, part)

    def _parts(self):
        return parts(self) if is_plain(len(self._additions)) else some_value()

    def __len__(self):
        return len(self._parts())

    def pop(self, key=None):
        return unmodelled(self)

    __delitem__ = pop


class _List(_Container):
    def append(self, module):
        self._add(str(len(self)), module)
        return self

    def extend(self, modules):
        for each in modules:
            self.append(each)
        return self

    __iadd__ = extend

    def insert(self, index, module):
        order = self._parts()
        order.insert(index, module)
        for place, each in enumerate(order):
            self._add(str(place), each)

    def __iter__(self):
        return self._parts()

    def __setitem__(self, index, module):
        setattr(self, list(named_parts(self))[index], module)


class Sequential(_List):
    def __init__(self, *args):
        super().__init__()
        is_named = len(args) == 1 and surely(isinstance(args[0], dict))
        for name, each in args[0].items() if is_named else enumerate(args):
            if isinstance(each, list):
                raise TypeError("a list is not a layer; unpack it with *")
            self._add(str(name), each)

    def __getitem__(self, index):
        found = self._parts()[index]
        if not isinstance(index, slice):
            return found
        # The parts keep their names.
        is_listed = is_plain(len(found))
        return (
            Sequential(dict(list(named_parts(self).items())[index])) if is_listed else some_value()
        )

    def __add__(self, other):
        return Sequential(*self, *other)

    def forward(self, input):
        for layer in self._parts():
            input = layer(input)
        return input


class ModuleList(_List):
    def __init__(self, modules=None):
        super().__init__()
        self.extend(() if modules is None else modules)

    def __getitem__(self, index):
        found = self._parts()[index]
        return ModuleList(found) if isinstance(index, slice) else found

    def __add__(self, other):
        return ModuleList([*self, *other])


def _add_parameter(self, name, value):
    is_bare = isinstance(value, torch.Tensor) and not isinstance(value, Parameter)
    _Container._add(self, name, Parameter(value) if surely(is_bare) else value)


class ParameterList(ModuleList):
    _add = _add_parameter

    def _parts(self):
        if not is_plain(len(self._additions)):
            return some_value()
        return [getattr(self, str(place)) for place in range(len(self._additions))]


class ModuleDict(_Container):
    def __init__(self, modules=None):
        super().__init__()
        self.update(modules or {})

    def _entries(self):
        return named_parts(self) if is_plain(len(self._additions)) else some_value()

    def update(self, modules):
        for name, each in modules.items() if hasattr(modules, "items") else modules:
            self._add(name, each)

    def __setitem__(self, key, module):
        self._add(key, module)

    def __getitem__(self, key):
        return self._entries()[key]

    def __contains__(self, key):
        return key in self._entries()

    def __iter__(self):
        return self._entries()

    keys = __iter__
    clear = _Container.pop

    def values(self):
        return self._entries().values()

    def items(self):
        return self._entries().items()


class ParameterDict(ModuleDict):
    _add = _add_parameter

    def update(self, parameters):
        is_sorted = surely(isinstance(parameters, dict) and is_plain(len(parameters)))
        super().update(
            [(key, parameters[key]) for key in sorted(parameters)] if is_sorted else parameters
        )

    def _entries(self):
        return dict(named_members(self, "parameters", False))
