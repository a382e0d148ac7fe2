"""Loading a dict of weights into a model."""

from collections import namedtuple
from typing import Any, Literal

import _disk
import torch
from _checker import some_value, surely
from _devices import is_surely_reached
from _layers import note, warn
from _tensors import as_parameter, invalid, mismatch
from torch.nn._advice import advice_on_names, advice_on_sizes, listing
from torch.nn._misfit import Misfit, is_listed

_IncompatibleKeys = namedtuple("_IncompatibleKeys", ["missing_keys", "unexpected_keys"])
_UNCHECKED = "Whether these weights fit the model is not checked"


def load_weights(
    model: Any,
    given: Any,
    missing: Literal["error", "ignore"] = "error",
    unexpected: Literal["error", "ignore"] = "error",
    resized: Literal["error", "ignore"] = "error",
    lead: str = "gets weights that don't fit the model.",
    **options: Any,
) -> Any:
    """`lead` follows the callee's name in an error. The options are those of `Misfit`."""
    if surely(isinstance(given, (torch.nn.Module, torch._loading.SavedModule))):
        invalid("takes a dict of weights, but gets a whole model", help="Pass its `state_dict()`.")
    if surely(given is None or isinstance(given, (str, list, tuple, torch.Tensor))):
        advice = "For a file, pass what `torch.load` gives." if isinstance(given, str) else ""
        invalid("takes a dict of weights", help=advice)
    if not is_listed(given):
        return _unchecked(".", given)
    misfit = Misfit(model, given, **options)
    lacks, adds, differs = faults = (
        listing("Missing keys", misfit.missing),
        listing("Unexpected keys", misfit.unexpected),
        listing("Size mismatches", misfit.resized),
    )
    pairs = list(zip(faults, (missing, unexpected, resized)))
    errors = "".join([fault for fault, policy in pairs if surely(policy == "error")])
    if errors:
        _refuse(misfit, lead, errors, surely(differs and resized == "error"))
    if not misfit.is_whole or not all([surely(not f or p == "ignore") for f, p in pairs]):
        gap = misfit.gaps[0] if misfit.gaps else None
        return _unchecked(f" for the part `{gap.rstrip('.')}`." if gap else " in full.", gap)
    loaded, count = len(misfit.loaded), len(misfit.wanted)
    if lacks and 10 * loaded <= min(count, len(given)):
        message = f"This loads {loaded} of the model's {count} tensors.{lacks}{adds}{differs}"
        warn("unloaded-weights", message, advice_on_names(misfit))
    return _IncompatibleKeys(list(misfit.missing), list(misfit.unexpected))


def _unchecked(ending: str, cause: Any) -> Any:
    note(_UNCHECKED + ending, cause)
    _disk.may_raise()
    return _IncompatibleKeys(some_value(), some_value())


def _refuse(misfit: Misfit, lead: str, errors: str, is_about_sizes: bool) -> None:
    if not is_surely_reached():
        note("If the program gets here, these weights don't fit the model." + errors, None, True)
    advice = advice_on_names(misfit)
    if not is_about_sizes:
        invalid(lead + "{}", errors.rstrip("."), help=advice)
    name = list(misfit.resized)[0]
    given = misfit.given[name]
    mismatch(
        lead + "{} {} is {} in the weights, but {} in the model",
        errors,
        "The first" if len(misfit.resized) > 1 else "It",
        given.shape if isinstance(given, torch.Tensor) else "no tensor of PyTorch's",
        misfit.wanted[name].shape,
        help=f"{advice_on_sizes(misfit)} {advice}".strip(),
    )


def put_weight(model: Any, path: str, tensor: Any) -> None:
    owner, _, name = path.rpartition(".")
    setattr(model.get_submodule(owner), name, tensor)


def adopt_dtypes(model: Any, wanted: Any, given: Any) -> None:
    """For `assign=True`, which puts the given tensors in place of the model's own."""
    for name, own in wanted.items():
        if surely(name in given and given[name].dtype != own.dtype):
            cast = own.to(given[name].dtype)
            is_parameter = isinstance(own, torch.nn.Parameter)
            put_weight(model, name, as_parameter(cast) if is_parameter else cast)
