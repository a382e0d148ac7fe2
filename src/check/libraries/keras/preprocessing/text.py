"""Texts as numbers."""

from typing import Any

import numpy as np
from _checker import some_value
from _data import gap_of
from keras.datasets import _Sequences


class Tokenizer:
    def __init__(self, num_words: Any = None, *args: Any, **options: Any) -> None:
        self.num_words = num_words

    def fit_on_texts(self, texts: Any) -> None: ...

    def texts_to_sequences(self, texts: Any) -> Any:
        return _Sequences(len(texts))

    def texts_to_matrix(self, texts: Any, mode: str = "binary") -> Any:
        return np.empty([len(texts), self.num_words or gap_of("The number of words is not known.")])

    def __getattr__(self, name: str) -> Any:
        return some_value()

    sequences_to_matrix = texts_to_matrix
