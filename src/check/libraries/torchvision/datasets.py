"""The small datasets that tutorials use."""

import torch
from _checker import some_int, unmodelled
from torch.utils.data import Dataset
from torchvision.transforms import _Image


class MNIST(Dataset):
    _image = (1, 28, 28)
    _training_size = 60_000

    def __init__(self, root, train=True, transform=None, target_transform=None, download=False):
        self.train, self.transform, self.target_transform = train, transform, target_transform

    def __len__(self):
        return self._training_size if self.train else 10_000

    def __getitem__(self, index):
        image = (
            unmodelled()
            if self.transform is None
            else self.transform(_Image(torch.empty(self._image)))
        )
        label = some_int()
        return image, label if self.target_transform is None else self.target_transform(label)


FashionMNIST = KMNIST = MNIST


class CIFAR10(MNIST):
    _image = (3, 32, 32)
    _training_size = 50_000


CIFAR100 = CIFAR10
