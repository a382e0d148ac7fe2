"""A model of which we know only the sizes that go in and come out."""

from typing import Any

import _data
import torch
from _checker import is_plain, some_value, store_attribute, surely, unmodelled
from _devices import forget_devices
from _project import is_pinned_below
from _tensors import differ, dims, mismatch, require_dtype, require_rank, some_tensor, variable
from torch import nn
from torch.nn import functional

from transformers._configs import PretrainedConfig, config_class, model_type_in
from transformers._hub import save_pretrained
from transformers._outputs import ModelOutput
from transformers._recorded import FAMILIES

# By the end of a class's name: whether there is a result for each token, and what sets its width.
_HEADS = {
    "ForSequenceClassification": (False, "num_labels"),
    "ForImageClassification": (False, "num_labels"),
    "ForTokenClassification": (True, "num_labels"),
    "ForMaskedLM": (True, "vocab_size"),
    "ForCausalLM": (True, "vocab_size"),
    "LMHeadModel": (True, "vocab_size"),
}
_FLAGS = ("output_attentions", "output_hidden_states", "return_dict")
_USUAL = {*_FLAGS, "token_type_ids", "position_ids", "labels", "use_cache"}
_QUANTIZING = {"quantization_config", "load_in_8bit", "load_in_4bit"}


def generate(self: Any, inputs: Any = None, *args: Any, **options: Any) -> Any:
    names = ("input_ids", "input_features", "pixel_values", "inputs_embeds")
    first = next((x for x in (inputs, *map(options.get, names)) if x is not None), None)
    if args or first is None or {"return_dict_in_generate", "generation_config"} & set(options):
        return unmodelled()
    shape = first.shape[0] * options.get("num_return_sequences", 1), variable("generated")
    return first.new_empty(shape, dtype=torch.int64)


class PreTrainedModel(nn.Module):
    _class_name = "AutoModel"
    save_pretrained = save_pretrained
    generate = generate

    def __init__(self, config: Any, *args: Any, **options: Any) -> None:
        self.config = config

    def post_init(self) -> None: ...

    init_weights = post_init

    def __getattr__(self, name: str) -> Any:
        return some_value()

    @classmethod
    def from_config(cls, config: Any, **options: Any) -> Any:
        model = cls(config)
        model._choose_dtype(options)
        return model

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **options: Any) -> Any:
        config = options.pop("config", None)
        if config is None:
            maker = config_class(cls._class_name.split("For")[0] + "Config") or PretrainedConfig
            config = maker.from_pretrained(pretrained_model_name_or_path, **options)
        model = cls(config, *args).eval()
        if isinstance(model, _Unseen):
            model._choose_dtype(options)
            if not options.get("ignore_mismatched_sizes"):
                _check_labels(cls._class_name, config)
        return model


class _Unseen(PreTrainedModel, some_value()):  # pyrefly: ignore[invalid-inheritance]
    """Its unknown base stands for its parts."""

    def __init__(self, config: Any, add_pooling_layer: bool = True) -> None:
        self.config, self._has_pooler, self._is_rebuilt = config, add_pooling_layer, False
        # It takes the dtype and the device that the weights would.
        self.register_buffer("_like", torch.empty(0), persistent=False)

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "config" and name[0] != "_" and not surely(isinstance(value, (bool, str))):
            self._is_rebuilt = True
        store_attribute(self, name, value)

    def _choose_dtype(self, options: Any) -> None:
        dtype = options.get("dtype") or options.get("torch_dtype")
        stored = vars(self.config).get("dtype") or vars(self.config).get("torch_dtype")
        is_quantized = not _QUANTIZING.isdisjoint(options)
        # Releases differ in whether they keep the stored dtype.
        is_stored = dtype is None or (isinstance(dtype, str) and dtype == "auto")
        if is_quantized or (is_stored and stored not in (None, "float32")):
            self._like = some_tensor(self._like, [0], None, "This model's dtype is not known.")
        elif not is_stored:
            self._like = torch.empty(
                0, dtype=getattr(torch, dtype) if isinstance(dtype, str) else dtype
            )
        if "device_map" in options:
            forget_devices(self)

    def to(self, *args: Any, **options: Any) -> Any:
        self._like = self._like.to(*args, **options)
        return self

    def resize_token_embeddings(self, new_num_tokens: Any = None, *args: Any, **more: Any) -> Any:
        self.config.vocab_size = variable("vocab_size") if args or more else new_num_tokens
        return some_value()

    def forward(
        self, input_ids: Any = None, attention_mask: Any = None, *args: Any, **more: Any
    ) -> Any:
        name, config = type(self)._class_name, self.config
        head = next((_HEADS[each] for each in _HEADS if name.endswith(each)), None)
        family = FAMILIES.get(model_type_in(name) or config.model_type or "")
        given = {key: each for key, each in more.items() if not surely(each is None)}
        is_for_images = "ForImage" in name
        first = given.pop("pixel_values", input_ids) if is_for_images else input_ids
        # What has no recorded family may take sound or images too.
        takes_ids = (
            family or head or not (isinstance(first, torch.Tensor) and first.is_floating_point())
        )
        is_known = head or not ("For" in name or "Head" in name)
        if not surely(
            is_known
            and _USUAL.issuperset(given)
            and first is not None
            and takes_ids
            and not self._is_rebuilt
        ):
            return unmodelled()
        if is_for_images:
            require_rank(first, 4, 4)
            _data.tell(_data.gap_of("Whether the images suit this model is not checked."))
        elif family and "limit" in family[1]:
            _check_length(first, config)
        sizes = (
            (first.shape[0], variable("patches"))
            if is_for_images
            else _sizes_of_text(first, attention_mask)
        )

        output = ModelOutput() if family else _OpenOutput()
        states = self._like.new_empty((*sizes, config.hidden_size))
        if head is None:
            output.last_hidden_state = states
            if not family or "pooler" in family[1]:
                output.pooler_output = states[:, 0] if self._has_pooler else None
        else:
            logits = self._like.new_empty((*sizes[: 1 + head[0]], getattr(config, head[1])))
            output.loss = _loss_of(logits, given.get("labels"), config)
            output.logits = logits
        output.past_key_values = None if family and "cache" not in family[1] else some_value()
        layers = some_value() if is_for_images else (states,) * (config.num_hidden_layers + 1)
        flags = {each: given.get(each, getattr(config, each)) for each in _FLAGS}
        output.hidden_states = layers if flags["output_hidden_states"] else None
        output.attentions = some_value() if flags["output_attentions"] else None
        output.cross_attentions = None
        if flags["return_dict"] is None:
            flags["return_dict"] = not is_pinned_below("transformers", "4")
        return output if flags["return_dict"] else output.to_tuple()


class _OpenOutput(ModelOutput):
    """Of a family that is not recorded. Only its first places are sure."""

    def __getattr__(self, name: str) -> Any:
        return some_value()

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return getattr(self, key)
        is_sure = surely(key == 0 or (key == 1 and "loss" in self))
        return list(self.values())[key] if is_sure else some_value()

    def to_tuple(self) -> Any:
        return some_value()

    __iter__ = to_tuple


def _check_labels(class_name: str, config: Any) -> None:
    """A checkpoint that was saved with the same head has weights for its own count of labels."""
    stored, wanted, head = config._stored_labels, config.num_labels, class_name.partition("For")[2]
    has_head = "Classification" in head and config.architectures[0].endswith(head)
    if surely(has_head and is_plain(stored) and stored != wanted):
        advice = "To start its last layer afresh, pass `ignore_mismatched_sizes=True`."
        mismatch("gets weights for {} labels, but the model has {}", stored, wanted, help=advice)


def _check_length(input_ids: Any, config: Any) -> None:
    settings, most = vars(config), config.max_position_embeddings
    is_absolute = settings.get("position_embedding_type", "absolute") == "absolute"
    if surely(is_absolute and settings.get("position_biased_input", True) and input_ids.ndim == 2):
        length = input_ids.shape[1]
        if is_plain(most) and is_plain(length) and length > most:
            mismatch("takes at most {} tokens, but gets {}: {}", most, length, input_ids)


def _sizes_of_text(input_ids: Any, attention_mask: Any) -> tuple[int, ...]:
    require_dtype(input_ids, "int32 or int64")
    require_rank(input_ids, 2, 2)
    sizes = input_ids.shape[0], input_ids.shape[1]
    if attention_mask is not None and surely(attention_mask.ndim == 2):
        if surely(attention_mask.shape[1] != 1) and differ(dims(attention_mask)[1], sizes[1]):
            mismatch("needs a mask as long as its ids, but {} and {}", input_ids, attention_mask)
    return sizes


def _loss_of(logits: Any, labels: Any, config: Any) -> Any:
    if labels is None:
        return None
    if surely(not labels.is_floating_point() and logits.shape[-1] != 1):
        return functional.cross_entropy(logits.flatten(0, -2), labels.flatten())
    if surely(labels.is_floating_point() and logits.shape[-1] != 1):
        if "problem_type" not in vars(config):
            return functional.binary_cross_entropy_with_logits(logits, labels)
    return logits.sum()


def model_class(name: str) -> Any:
    is_base = name.endswith("PreTrainedModel")
    is_bare = name == "AutoModel" or (name.endswith("Model") and model_type_in(name) is not None)
    if name.startswith(("TF", "Flax")) or not (
        is_base or is_bare or "For" in name or "Head" in name
    ):
        return None

    class Pretrained(PreTrainedModel if is_base else _Unseen):  # pyrefly: ignore[invalid-inheritance]
        _class_name = name

    return Pretrained
