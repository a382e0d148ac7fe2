"""Every tokenizer. How many tokens a text has is a variable."""

from typing import Any

import _data
import numpy as np
import torch
from _checker import is_plain, lost, some_int, some_text, some_value, surely, unmodelled
from _devices import forget_devices
from _tensors import invalid, variable

from transformers._configs import model_type_in, settings_of
from transformers._hub import settings_in
from transformers._options import major_release


class BatchEncoding(dict):
    _is_sure = True

    def __getattr__(self, name: str) -> Any:
        return self[name] if surely(name in self) else some_value()

    def values(self) -> Any:
        """How many there are may be in doubt."""
        listed = list(dict.values(self))
        return listed if self._is_sure else listed * some_int()

    def to(self, device: Any, **options: Any) -> Any:
        forget_devices(self)
        return self


def _doubtful_key() -> str:
    """A call that spreads a key with a cause is tried both with it and without."""
    return lost("token_type_ids", "Whether this tokenizer gives `token_type_ids` is not known.")


def _count_of(text: Any, options: Any) -> int | None:
    """How many texts there are. None for a single one, which gives no batch of lists."""
    if surely(isinstance(text, str)):
        return None
    if not surely(isinstance(text, (list, tuple))) or options.get("is_split_into_words"):
        return variable("")
    return len(text) if is_plain(len(text)) else variable("batch")


def _length_of(options: Any) -> int:
    # A longer text is cut only on request, but then no batch of such texts can be made.
    is_padded = options.get("padding") == "max_length" or options.get("pad_to_max_length")
    is_cut = options.get("truncation") or options.get("pad_to_max_length")
    is_fixed = surely(is_padded and is_cut and not options.get("pad_to_multiple_of"))
    return _data.named(options.get("max_length") if is_fixed else None, "tokens")


def _ids(text: Any, count: int | None, length: int, options: Any) -> Any:
    kind = options.get("return_tensors")
    if kind is None:
        row = [some_int()] * length
        if count is None:
            return row
        is_batch = surely(isinstance(text, (list, tuple)) and options.get("padding"))
        return [row] * count if is_batch else some_value()
    if not surely(kind in ("pt", "np")):
        return unmodelled()
    shape = 1 if count is None else count, length
    return (
        np.empty(shape, np.int64) if kind == "np" else torch.empty(shape, dtype=torch.int64).cpu()
    )


class PreTrainedTokenizer:
    __is_immutable__ = True
    _model_type: str | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        # None where that is not known.
        self._has_token_types = True if self._model_type == "bert" else None
        self.vocab_size = variable("vocab_size")
        self.add_tokens()
        self.pad_token_id = self.eos_token_id = self.cls_token_id = self.sep_token_id = some_int()

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **options: Any) -> Any:
        tokenizer = cls()
        kind = cls._model_type
        if kind is None:
            own = settings_in(pretrained_model_name_or_path, "tokenizer_config.json", options) or {}
            settings = settings_of(pretrained_model_name_or_path, options) or {}
            kind = model_type_in(own.get("tokenizer_class") or "") or settings.get("model_type")
        if surely(kind in ("bert", "roberta", "xlm-roberta", "mpnet", "gpt2", "t5", "bart")):
            tokenizer._has_token_types = kind == "bert"
        if "model_input_names" in options:
            tokenizer._has_token_types = "token_type_ids" in options["model_input_names"]
        return tokenizer

    def __getattr__(self, name: str) -> Any:
        return lost(some_value(), f"The checker does not model a tokenizer's `{name}`.")

    def __call__(self, text: Any = None, text_pair: Any = None, *args: Any, **options: Any) -> Any:
        if args or options.get("return_overflowing_tokens") or surely(text is None):
            return unmodelled()
        count, length = _count_of(text, options), _length_of(options)
        ids = _ids(text, count, length, options)
        encoding = BatchEncoding(input_ids=ids)
        has_types = options.get("return_token_type_ids")
        has_types = self._has_token_types if has_types is None else has_types
        encoding._is_sure = has_types is not None
        if has_types is not False:
            encoding["token_type_ids" if has_types else _doubtful_key()] = ids
        if options.get("text_target") is not None:
            encoding["labels"] = _ids(text, count, _length_of(options), options)
        if (
            options.get("return_tensors")
            and not options.get("padding")
            and surely((count or 1) > 1)
        ):
            _data.tell(
                _data.gap_of("With no `padding`, this fails unless the texts are equally long.")
            )
        if options.get("return_attention_mask") is not False:
            encoding["attention_mask"] = ids
        if options.get("return_special_tokens_mask"):
            encoding["special_tokens_mask"] = ids
        if options.get("return_offsets_mapping"):
            encoding["offset_mapping"] = some_value()
        if options.get("return_length"):
            encoding["length"] = some_value()
        return encoding

    def encode_plus(self, text: Any, *args: Any, **options: Any) -> Any:
        return self.batch_encode_plus(some_text(), *args, **options)

    def batch_encode_plus(self, texts: Any, *args: Any, **options: Any) -> Any:
        if surely(major_release() >= 5):
            invalid("was removed in transformers 5", help="Call the tokenizer itself.")
        return self(texts, *args, **options)

    def encode(self, text: Any, *args: Any, **options: Any) -> Any:
        # Releases differ in whether a list is a batch or one text's words.
        if surely(isinstance(text, (list, tuple))):
            return unmodelled()
        return self(some_text(), *args, **options)["input_ids"]

    def convert_tokens_to_ids(self, tokens: Any) -> Any:
        return some_int() if isinstance(tokens, str) else [some_int() for _ in tokens]

    def decode(self, token_ids: Any, *args: Any, **options: Any) -> str:
        return some_text()

    def batch_decode(self, sequences: Any, *args: Any, **options: Any) -> list[str]:
        return [some_text()] * some_int()

    convert_ids_to_tokens = tokenize = batch_decode

    def add_tokens(self, *args: Any, **options: Any) -> int:
        self._length = variable("vocabulary")
        return some_int()

    add_special_tokens = add_tokens

    def __len__(self) -> int:
        return self._length


def tokenizer_class(name: str) -> Any:
    if not name.endswith(("Tokenizer", "TokenizerFast")):
        return None

    class Tokenizer(PreTrainedTokenizer):
        _model_type = model_type_in(name)

    return Tokenizer
