"""Datasets, and the samplers that choose from them."""

from typing import Any

from _arrays import listable
from _checker import some_int, some_value, surely
from _tensors import classes_in, differ, mismatch, size


class Dataset:
    def __iter__(self: Any) -> Any:
        count = listable(len(self)) if hasattr(self, "__len__") else some_int()
        return [self[some_int()]] * count

    def __add__(self, other: Any) -> "ConcatDataset":
        return ConcatDataset([self, other])

    def _classes_by_field(self) -> dict[int, range | None]:
        """The labels that are sure to occur, by their place in an item."""
        return {}


class IterableDataset(Dataset): ...


class TensorDataset(Dataset):
    def __init__(self, *tensors: Any) -> None:
        self.tensors = tensors
        for each in tensors:
            if differ(size(each, 0), size(tensors[0], 0)):
                mismatch("needs the same number of rows, but {} and {}", tensors[0], each)

    def __len__(self) -> int:
        return size(self.tensors[0], 0)

    def __getitem__(self, index: Any) -> Any:
        return tuple(each[index] for each in self.tensors)

    def _classes_by_field(self) -> dict[int, range | None]:
        is_ours = type(self).__getitem__ is TensorDataset.__getitem__
        return {i: classes_in(each) for i, each in enumerate(self.tensors)} if is_ours else {}


class Subset(Dataset):
    def __init__(self, dataset: Any, indices: Any) -> None:
        self.dataset, self.indices = dataset, indices

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: Any) -> Any:
        return self.dataset[some_int()]


class _RandomSubset(Subset):
    def _classes_by_field(self) -> dict[int, range | None]:
        found = self.dataset._classes_by_field() if isinstance(self.dataset, Dataset) else {}
        # Among fewer, the highest class may never be drawn.
        return {
            i: each for i, each in found.items() if each and not surely(len(self) < 15 * len(each))
        }


class ConcatDataset(Dataset):
    def __init__(self, datasets: Any) -> None:
        self.datasets = list(datasets)

    def __len__(self) -> int:
        return sum([len(each) for each in self.datasets])

    def __getitem__(self, index: Any) -> Any:
        return [each[some_int()] for each in self.datasets][some_int()]


def random_split(dataset: Any, lengths: Any, generator: Any = None) -> list[Subset]:
    counts = [each if isinstance(each, int) else int(len(dataset) * each) for each in lengths]
    if isinstance(lengths[0], float):
        spare = len(dataset) - sum(counts)
        counts = [count + (i < spare) for i, count in enumerate(counts)]
    if differ(sum(counts), len(dataset)):
        mismatch("makes parts of {} from {} items", counts, len(dataset))
    return [_RandomSubset(dataset, range(count)) for count in counts]


class _Sampler:
    def __init__(self, *args: Any, **options: Any) -> None:
        self._count = some_int()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Any:
        return [some_int()] * some_int()

    def __getattr__(self, name: str) -> Any:
        return some_value()


class SequentialSampler(_Sampler):
    def __init__(self, data_source: Any) -> None:
        self._count = len(data_source)


class RandomSampler(_Sampler):
    def __init__(
        self,
        data_source: Any,
        replacement: bool = False,
        num_samples: Any = None,
        generator: Any = None,
    ) -> None:
        self._count = len(data_source) if num_samples is None else num_samples


class SubsetRandomSampler(_Sampler):
    def __init__(self, indices: Any, generator: Any = None) -> None:
        self._count = len(indices)


class DistributedSampler(_Sampler): ...


BatchSampler = WeightedRandomSampler = _Sampler
