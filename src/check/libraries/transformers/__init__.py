"""`transformers` where it is not installed: what goes into a model, and what comes out."""

from typing import Any

from _checker import some_text

from transformers._configs import config_class
from transformers._models import model_class
from transformers._tokenizers import BatchEncoding, tokenizer_class

__version__ = some_text()


def __getattr__(name: str) -> Any:
    return tokenizer_class(name) or config_class(name) or model_class(name)
