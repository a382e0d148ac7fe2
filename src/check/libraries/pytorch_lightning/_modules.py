"""The classes that a program derives from."""

from argparse import Namespace
from typing import Any

import torch
from _checker import constructor_arguments, lost, nothing, some_int, some_text, some_value, surely

import pytorch_lightning


class _Hyperparameters(dict):
    def __getattr__(self, key: str) -> Any:
        return (
            self[key] if key in self else lost(some_value(), f"`{key}` was not seen to be saved.")
        )

    def __setattr__(self, key: str, value: Any) -> None:
        self[key] = value


class _Hooks:
    hparams: Any = _Hyperparameters()
    trainer = property(lambda self: some_value(), nothing)
    prepare_data = setup = nothing
    train_dataloader = val_dataloader = test_dataloader = predict_dataloader = nothing
    on_before_batch_transfer = transfer_batch_to_device = on_after_batch_transfer = staticmethod(
        lambda batch, *args, **kwargs: batch
    )

    def save_hyperparameters(self, *args: Any, ignore: Any = None, **options: Any) -> None:
        saved = constructor_arguments(self)
        if args and surely(isinstance(args[0], str)):
            saved = {name: saved[name] for name in args if name in saved}
        elif args:
            saved = vars(args[0]) if surely(isinstance(args[0], Namespace)) else args[0]
        if surely(isinstance(saved, dict)):
            ignored = [ignore] if isinstance(ignore, str) else ignore or []
            kept = {name: saved[name] for name in saved if name not in ignored}
            saved = _Hyperparameters({**self.hparams, **kept})
        self.hparams = saved


class LightningDataModule(_Hooks):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.hparams = _Hyperparameters()


class LightningModule(_Hooks, torch.nn.Module):
    _entry_methods = ("training_step", "validation_step", "test_step")
    __init__ = LightningDataModule.__init__
    log = log_dict = print = unfreeze = untoggle_optimizer = nothing
    training_step = validation_step = test_step = configure_optimizers = configure_model = nothing
    on_fit_start = on_train_start = on_validation_start = on_test_start = on_predict_start = nothing
    on_train_epoch_start = on_validation_epoch_start = on_test_epoch_start = nothing
    on_train_epoch_end = on_validation_epoch_end = on_test_epoch_end = nothing
    on_predict_epoch_start = on_predict_epoch_end = nothing
    current_epoch = global_step = global_rank = local_rank = property(lambda self: some_int())
    device = property(lambda self: torch.device(some_text()))
    # These are unknown, but listed as harmless.
    logger = pytorch_lightning.loggers.Logger  # pyrefly: ignore[missing-attribute]
    optimizers = lr_schedulers = torch.optim.Optimizer

    @property
    def dtype(self) -> Any:
        return next(self.parameters(), torch.empty(0)).dtype

    def freeze(self, *args: Any, **kwargs: Any) -> None:
        self.requires_grad_(False)

    toggle_optimizer = freeze

    def manual_backward(self, loss: Any, *args: Any, **kwargs: Any) -> None:
        loss.backward(*args, **kwargs)

    def predict_step(self, batch: Any) -> Any:
        return self(batch)  # pyrefly: ignore[not-callable]
