"""The batches that a loader makes of a dataset's items."""

from typing import Any

import numpy as np
import torch
from _arrays import listable
from _checker import is_plain, named_tuple, some_bool, some_int, some_value, surely, unmodelled
from _data import is_known, is_listed, tell
from _devices import as_sample
from _tensors import classes_in, invalid, make, variable, with_classes
from PIL.Image import Image
from torch.utils.data._datasets import (
    Dataset,
    DistributedSampler,
    IterableDataset,
    RandomSampler,
    SequentialSampler,
)

# A `collate_fn` is tried on a list of at most this many items.
_MOST_COLLATED = 1024


def _like(item: Any, fields: list[Any]) -> Any:
    return named_tuple(None, item._fields, fields) if surely(hasattr(item, "_fields")) else fields


def _labelled(x: Any, classes: Any) -> Any:
    """A batch stands for all the data that it was drawn from."""
    return with_classes(x, classes[0], classes[-1] + 1, True) if classes else x


def _batch_of(item: Any, count: int, total: Any = None) -> Any:
    if not is_known(item):
        tell(int(item))
        return item[()]
    if isinstance(item, str):
        return [item] * count
    if isinstance(item, dict):
        return {key: _batch_of(value, count, total) for key, value in item.items()}
    if isinstance(item, (list, tuple)):
        return _like(item, [_batch_of(each, count, total) for each in item])
    if surely(isinstance(item, Image)):
        invalid(
            "cannot make a batch of PIL images",
            help="Give the dataset a transform that ends in a tensor, such as `ToTensor()`.",
        )
    one = torch.as_tensor(item if isinstance(item, torch.Tensor) else np.asarray(item))
    batch = as_sample(make(one, [count, *one.shape]).contiguous())
    is_label = is_plain(total) and surely(one.ndim == 0)
    return _labelled(batch, classes_in(one.expand(total))) if is_label else batch


def default_collate(batch: Any) -> Any:
    return _batch_of(batch[some_int()], len(batch))


def _either(full: Any, short: Any, count: int, batch: int) -> Any:
    """What holds for both a batch of `count` items and one of an item less."""
    if surely(isinstance(full, torch.Tensor) and full.ndim == short.ndim):
        sizes = [
            a if surely(a == b) else batch if surely((a, b) == (count, count - 1)) else some_int()
            for a, b in zip(full.shape, short.shape)
        ]
        return as_sample(make(full, sizes))
    if surely(isinstance(full, dict) and list(full) == list(short)):
        return {key: _either(full[key], short[key], count, batch) for key in full}
    if is_listed(full) and surely(len(full) == len(short) and not hasattr(full, "_fields")):
        return type(full)([_either(a, b, count, batch) for a, b in zip(full, short)])
    return full if some_bool() else short


class DataLoader:
    def __init__(
        self,
        dataset: Any,
        batch_size: Any = 1,
        shuffle: Any = None,
        sampler: Any = None,
        batch_sampler: Any = None,
        num_workers: int = 0,
        collate_fn: Any = None,
        pin_memory: bool = False,
        drop_last: bool = False,
        *others: Any,
        **options: Any,
    ) -> None:
        self.dataset, self.batch_size, self.drop_last = dataset, batch_size, drop_last
        self.sampler = dataset if sampler is None else sampler
        self._batch_sampler, self.collate_fn = batch_sampler, collate_fn
        is_fair = sampler is None or isinstance(
            sampler, (DistributedSampler, RandomSampler, SequentialSampler)
        )
        self._sees_all = is_fair and batch_sampler is None

    def __len__(self) -> int:
        if self._batch_sampler is not None or self.batch_size is None:
            return some_int()
        spare = 0 if self.drop_last else self.batch_size - 1
        return (len(self.sampler) + spare) // self.batch_size

    def _is_stream(self) -> bool:
        return surely(isinstance(self.dataset, IterableDataset))

    def _batch(self, item: Any, count: int) -> Any:
        if self.collate_fn is not None and self.collate_fn is not default_collate:
            return (
                self.collate_fn([item] * count) if is_plain(count) else self._collated(item, count)
            )
        if not surely(self._sees_all and isinstance(self.dataset, Dataset)) or self._is_stream():
            return _batch_of(item, count)
        batch = _batch_of(item, count, len(self.dataset))
        for place, classes in self.dataset._classes_by_field().items():
            batch[place] = _labelled(batch[place], classes)
        return batch

    def _collated(self, item: Any, batch: int) -> Any:
        """A list of unknown length says little, so two lengths show which sizes follow it."""
        count = self.batch_size
        if not is_plain(count) or count > _MOST_COLLATED or self._batch_sampler is not None:
            return self.collate_fn([item] * batch)
        full = self.collate_fn([item] * count)
        try:
            return _either(full, self.collate_fn([item] * (count - 1)), count, batch)
        except Exception:
            # There may be no short batch.
            return full

    def __iter__(self) -> Any:
        if self.batch_size is None:
            return unmodelled()
        item = (
            next(iter(self.dataset), some_value())
            if self._is_stream()
            else self.dataset[some_int()]
        )
        count, each = some_int() if self._is_stream() else len(self.sampler), self.batch_size
        if self._batch_sampler is not None or not is_plain(count) or not is_plain(each):
            is_even = surely(
                (self.drop_last or each == 1) and self._batch_sampler is None and each == each
            )
            return [self._batch(item, each if is_even else variable("batch"))] * some_int()
        batches = [self._batch(item, each)] * listable(count // each) if count >= each else []
        is_even = self.drop_last or count % each == 0
        return batches if is_even else [*batches, self._batch(item, count % each)]
