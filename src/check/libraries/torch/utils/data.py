"""Datasets, and the batches that a loader makes of them."""

import numpy as np
import torch
from _arrays import listable
from _checker import is_plain, named_tuple, some_int, surely, unmodelled
from _tensors import differ, make, mismatch, size

dataset = dataloader = torch.utils.data


class Dataset:
    def __iter__(self):
        return [self[some_int()]] * (
            listable(len(self)) if hasattr(self, "__len__") else some_int()
        )


class TensorDataset(Dataset):
    def __init__(self, *tensors):
        self.tensors = tensors
        for each in tensors:
            if differ(size(each, 0), size(tensors[0], 0)):
                mismatch("needs the same number of rows, but {} and {}", tensors[0], each)

    def __len__(self):
        return size(self.tensors[0], 0)

    def __getitem__(self, index):
        return tuple(each[index] for each in self.tensors)


class Subset(Dataset):
    def __init__(self, dataset, indices):
        self.dataset, self.indices = dataset, indices

    def __len__(self):
        return len(self.indices)

    def __getitem__(self, index):
        return self.dataset[some_int()]


def random_split(dataset, lengths):
    counts = [each if isinstance(each, int) else int(len(dataset) * each) for each in lengths]
    if isinstance(lengths[0], float):
        spare = len(dataset) - sum(counts)
        counts = [count + (i < spare) for i, count in enumerate(counts)]
    if differ(sum(counts), len(dataset)):
        mismatch("makes parts of {} from {} items", counts, len(dataset))
    return [Subset(dataset, range(count)) for count in counts]


def _batch_of(item, count):
    if isinstance(item, str):
        return [item] * count
    if isinstance(item, dict):
        return {key: _batch_of(value, count) for key, value in item.items()}
    if isinstance(item, (list, tuple)):
        fields = [_batch_of(each, count) for each in item]
        return (
            named_tuple(None, item._fields, fields) if surely(hasattr(item, "_fields")) else fields
        )
    one = torch.as_tensor(item if isinstance(item, torch.Tensor) else np.asarray(item))
    return make(one, [count, *one.shape]).contiguous()


def default_collate(batch):
    return _batch_of(batch[some_int()], len(batch))


class DataLoader:
    def __init__(
        self,
        dataset,
        batch_size=1,
        shuffle=None,
        sampler=None,
        batch_sampler=None,
        num_workers=0,
        collate_fn=None,
        pin_memory=False,
        drop_last=False,
        *others,
        **options,
    ):
        self.dataset, self.batch_size, self.drop_last = dataset, batch_size, drop_last
        self.sampler = dataset if sampler is None else sampler
        self._batch_sampler, self.collate_fn = batch_sampler, collate_fn

    def __len__(self):
        if self._batch_sampler is not None or self.batch_size is None:
            return some_int()
        spare = 0 if self.drop_last else self.batch_size - 1
        return (len(self.sampler) + spare) // self.batch_size

    def _batch(self, count):
        item = self.dataset[some_int()]
        return (
            _batch_of(item, count) if self.collate_fn is None else self.collate_fn([item] * count)
        )

    def __iter__(self):
        if self.batch_size is None:
            return unmodelled()
        count, each = len(self.sampler), self.batch_size
        if self._batch_sampler is not None or not is_plain(count) or not is_plain(each):
            is_even = self.drop_last and self._batch_sampler is None
            return [self._batch(each if is_even else some_int())] * some_int()
        batches = [self._batch(each)] * listable(count // each) if count >= each else []
        return (
            batches
            if self.drop_last or count % each == 0
            else [*batches, self._batch(count % each)]
        )
