"""`copy`, for the checker to run. `deepcopy` is in C++."""

from typing import Any

from _checker import attributes_of, shallow_copy, store_attribute, surely


def copy(x: Any) -> Any:
    if surely(hasattr(type(x), "__copy__")):
        return x.__copy__()
    made = shallow_copy(x)
    if surely(isinstance(x, dict) and type(x) is not dict):
        store_attribute(made, "__entries__", x.__entries__.copy())
        if surely(attributes_of(x).get("__dict__") is x):
            store_attribute(made, "__dict__", made)
    return made
