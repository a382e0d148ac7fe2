"""`numbers`, for the checker to run."""

from _abstract import Base
from _checker import some_bool


def _may_be_a_numpy_scalar(value: object) -> bool:
    is_pythons = value is None or isinstance(value, (float, str, tuple, list, dict))
    return not is_pythons and getattr(value, "shape", None) == () and some_bool()


class Number(Base):
    def _holds(value: object) -> bool:
        return isinstance(value, (int, float)) or _may_be_a_numpy_scalar(value)


class Real(Number):
    _holds = Number._holds


class Integral(Real):
    def _holds(value: object) -> bool:
        return isinstance(value, int) or _may_be_a_numpy_scalar(value)
