"""NumPy's version, and the names that it has removed."""

from typing import Any

import numpy as np
from _checker import some_value
from _versions import removal_of, version_of, warn_if_pinned

__version__ = version_of("numpy", "2.5.4")

_REMOVALS = {
    "1.23": "alen asscalar",
    "1.24": "MachAr complex float int object str typeDict unicode",
    "2.0": """DataSource Inf Infinity NAN NINF NZERO NaN PINF PZERO RankWarning
        VisibleDeprecationWarning ComplexWarning AxisError alltrue asfarray bool8 byte_bounds cast
        cfloat compat complex_ cumproduct deprecate find_common_type float_ infty int0 issctype
        issubclass_ issubsctype longfloat mat math maximum_sctype msort nbytes obj2sctype product
        recfromcsv recfromtxt round_ safe_eval sctypes singlecomplex sometrue string_ uint0
        unicode_""",
    "2.4": "in1d trapz",
    "2.5": "chararray row_stack",
}
_SUCCESSORS = {
    "Inf": "inf",
    "Infinity": "inf",
    "NAN": "nan",
    "NaN": "nan",
    "PINF": "inf",
    "alltrue": "all",
    "bool8": "bool_",
    "cfloat": "complex128",
    "complex_": "complex128",
    "cumproduct": "cumprod",
    "float_": "float64",
    "infty": "inf",
    "int0": "int64",
    "product": "prod",
    "round_": "round",
    "row_stack": "vstack",
    "sometrue": "any",
}


def __getattr__(name: str) -> Any:
    release = removal_of(name, _REMOVALS)
    if not release or not warn_if_pinned(f"np.{name}", "NumPy", release, ("numpy", release)):
        return None
    if name in _SUCCESSORS:
        return getattr(np, _SUCCESSORS[name])
    return {"float": float, "int": int, "str": str, "NINF": -np.inf}.get(name, some_value())
