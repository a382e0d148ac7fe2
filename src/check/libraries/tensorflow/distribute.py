"""Strategies, as far as building a model in their scope."""

from contextlib import nullcontext
from typing import Any

from _checker import some_int, unmodelled


class MirroredStrategy:
    def __init__(self, *args: Any, **options: Any) -> None:
        self.num_replicas_in_sync = some_int()

    def scope(self) -> Any:
        return nullcontext()

    def __getattr__(self, name: str) -> Any:
        return unmodelled()


MultiWorkerMirroredStrategy = OneDeviceStrategy = TPUStrategy = get_strategy = MirroredStrategy
