"""The spaces of observations and of actions, where a program makes them itself."""

from typing import Any

import numpy as np
from _checker import some_value, unmodelled

import gym

box = discrete = gym.spaces


class Space:
    def __init__(self, shape: Any = None, dtype: Any = None, seed: Any = None) -> None:
        self._shape, self.dtype = shape, dtype and np.dtype(dtype)

    shape = property(lambda self: self._shape)

    def __getattr__(self, name: str) -> Any:
        return unmodelled()

    def sample(self, mask: Any = None) -> Any:
        return np.empty(self.shape, self.dtype)


class Box(Space):
    def __init__(
        self, low: Any, high: Any, shape: Any = None, dtype: Any = np.float32, seed: Any = None
    ) -> None:
        super().__init__(tuple(shape or np.shape(low) or np.shape(high) or (1,)), dtype)
        self.low, self.high = np.empty(self.shape, dtype), np.empty(self.shape, dtype)


class Discrete(Space):
    def __init__(self, n: int, *args: Any, **options: Any) -> None:
        super().__init__((), np.int64)
        self.n = n

    def sample(self, mask: Any = None) -> Any:
        # Python's int or NumPy's, by the release.
        return some_value()


class MultiDiscrete(Space):
    def __init__(self, nvec: Any, dtype: Any = np.int64, seed: Any = None) -> None:
        self.nvec = np.array(nvec, dtype)
        super().__init__(self.nvec.shape, dtype)


class MultiBinary(Space):
    def __init__(self, n: Any, seed: Any = None) -> None:
        super().__init__(np.empty(n).shape, np.int8)
        self.n = n
