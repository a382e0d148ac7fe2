"""The trainer, which runs a module's steps on the first batch. Callbacks are not run."""

from typing import Any

import torch
from _checker import (
    lost,
    nothing,
    parameter_names,
    some_bool,
    some_int,
    some_text,
    some_value,
    surely,
)
from _devices import forget_devices, move

from pytorch_lightning._modules import LightningDataModule

# For each loop, the word in the name of its step, and in that of its loader.
_LOOPS = {
    "train": ("training", "train"),
    "validation": ("validation", "val"),
    "test": ("test", "test"),
    "predict": ("predict", "predict"),
}
# Any other precision leaves the types as they are, or works through `autocast`.
_DTYPES = {"64": "float64", "64-true": "float64", "16-true": "float16", "bf16-true": "bfloat16"}


def _call_hook(hook: Any, *args: Any) -> Any:
    """Its other parameters, which differ between releases, get unknown values."""
    names = [name for name in parameter_names(hook) if name != "**"][len(args) :]
    return hook(*args, *[some_int() if name.endswith("idx") else some_value() for name in names])


def _take_step(step: Any, batch: Any) -> None:
    _call_hook(step, some_value() if surely("dataloader_iter" in parameter_names(step)) else batch)


class Trainer:
    def __init__(self, *args: Any, precision: Any = None, **options: Any) -> None:
        self._dtype = _DTYPES.get(str(precision)) if surely(str(precision) in _DTYPES) else None

    def fit(
        self,
        model: Any,
        train_dataloaders: Any = None,
        val_dataloaders: Any = None,
        datamodule: Any = None,
        *args: Any,
        **options: Any,
    ) -> None:
        # Before Lightning 1.4, the keyword had no "s".
        loaders = options.get("train_dataloader", train_dataloaders)
        source = self._set_up("fit", model, loaders, datamodule)
        model.configure_optimizers()
        model.on_fit_start()
        self._run("train", model, loaders, source)
        with torch.no_grad():
            self._run("validation", model, val_dataloaders, source)

    def validate(
        self, model: Any = None, dataloaders: Any = None, *args: Any, **options: Any
    ) -> Any:
        return self._evaluate("validate", "validation", model, dataloaders, options)

    def test(self, model: Any = None, dataloaders: Any = None, *args: Any, **options: Any) -> Any:
        return self._evaluate("test", "test", model, dataloaders, options)

    def predict(
        self, model: Any = None, dataloaders: Any = None, *args: Any, **options: Any
    ) -> Any:
        return self._evaluate("predict", "predict", model, dataloaders, options)

    def __getattr__(self, name: str) -> Any:
        return some_value()

    def _evaluate(self, stage: str, loop: str, model: Any, loaders: Any, options: Any) -> Any:
        model = self.lightning_module if model is None else model
        source = self._set_up(stage, model, loaders, options.get("datamodule"))
        with torch.no_grad():
            self._run(loop, model, loaders, source)
        return some_value()

    def _set_up(self, stage: str, model: Any, loaders: Any, datamodule: Any) -> Any:
        """Gives the module that has the loaders."""
        self.lightning_module = model
        if surely(isinstance(loaders, LightningDataModule)):
            datamodule = loaders
        owners = [model] if datamodule is None else [datamodule, model]
        for owner in owners:
            owner.prepare_data()
        for owner in owners:
            _call_hook(owner.setup, stage)
        model.configure_model()
        move(model, some_text())
        if self._dtype:
            model.to(getattr(torch, self._dtype))
        return owners[0]

    def _first_batch(self, loader: Any, owners: list[Any]) -> Any:
        if self._dtype or not surely(isinstance(loader, torch.utils.data.DataLoader)):
            return lost(some_value(), "The trainer's batches are not known.")
        batch = next(iter(loader), some_value())
        for name in (
            "on_before_batch_transfer",
            "transfer_batch_to_device",
            "on_after_batch_transfer",
        ):
            # The data module's hook takes the place of the model's.
            hooks = [getattr(owner, name) for owner in owners]
            hook = hooks[-1] if hooks[0] is getattr(LightningDataModule, name) else hooks[0]
            batch = _call_hook(hook, batch)
            forget_devices(batch)
        return batch

    def _run(self, loop: str, model: Any, loader: Any, source: Any) -> None:
        step_word, loader_word = _LOOPS[loop]
        step = getattr(model, f"{step_word}_step")
        if surely(step is nothing):
            return
        if loader is None or loader is source:
            loader = getattr(source, f"{loader_word}_dataloader")()
        was_training = model.training
        model.train(loop == "train")
        getattr(model, f"on_{loop}_start")()
        getattr(model, f"on_{loop}_epoch_start")()
        _take_step(step, self._first_batch(loader, [source, model]))
        # What the steps gather has an unknown length.
        while some_bool():
            _take_step(step, self._first_batch(loader, [source, model]))
        _call_hook(getattr(model, f"on_{loop}_epoch_end"))
        model.train(was_training)
