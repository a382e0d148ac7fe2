"""`PreTrainedModel`: what an architecture's own file needs of it, and what its users call."""

from typing import Any

import transformers as unseen
from _checker import attributes_of, is_plain, new_instance, some_int, surely, unmodelled
from _project import import_module
from torch import nn
from transformers._configs import PretrainedConfig as UnseenConfig
from transformers._hub import save_pretrained

from _transformers._loading import build, is_packages_own, load
from _transformers._weights import adapt_checkpoint


def _owner_of(model: Any, path: str) -> tuple[Any, str]:
    *above, name = path.split(".")
    for each in above:
        model = getattr(model, each)
    return model, name


def _resized(layer: Any, rows: int) -> Any:
    weight = layer.weight
    options = {"dtype": weight.dtype, "device": weight.device}
    if isinstance(layer, nn.Embedding):
        return nn.Embedding(rows, weight.shape[1], **options)
    return nn.Linear(weight.shape[1], rows, layer.bias is not None, **options)


class PreTrainedModel(nn.Module):
    config_class: Any = None
    base_model_prefix = ""
    main_input_name = "input_ids"
    _can_record_outputs = _tied_weights_keys = _keep_in_fp32_modules = None
    _keys_to_ignore_on_load_missing = _keys_to_ignore_on_load_unexpected = None
    _no_split_modules = _tp_plan = None
    _supports_sdpa = False
    _input_embed_layer = "embed_tokens"
    save_pretrained = save_pretrained
    _adapt_checkpoint = adapt_checkpoint

    def __init_subclass__(cls, **options: Any) -> None:
        own = attributes_of(cls)
        name = own["__annotations__"].get("config")
        if name is not None and "config_class" not in own:
            cls.config_class = getattr(import_module(cls.__module__), name.strip("\"'"), None)

    def __new__(cls, config: Any = None, *args: Any, **options: Any) -> Any:
        """With no config at hand, one of the package's own models is known only from outside."""
        if surely(isinstance(config, UnseenConfig) and is_packages_own(cls)):
            return getattr(unseen, cls.__name__)(config, *args, **options)
        return new_instance(cls)

    def __init__(self, config: Any, *args: Any, **options: Any) -> None:
        self.config, self.name_or_path = config, config.name_or_path
        if not hasattr(config, "_shows_attention"):
            asked = config._attn_implementation
            config._shows_attention = asked == "eager" or (not asked and not self._supports_sdpa)
        config._attn_implementation_internal = "eager"

    @classmethod
    def _class_for(cls, config: Any) -> tuple[Any, Any]:
        return cls, config

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **options: Any) -> Any:
        return load(cls, cls.config_class, pretrained_model_name_or_path, args, options)

    _from_config = classmethod(build)

    def tie_weights(self, *args: Any, **options: Any) -> None:
        pairs = self._tied_weights_keys
        if not getattr(self.config, "tie_word_embeddings", False):
            return
        if isinstance(pairs, dict):
            for target, source in pairs.items():
                # A pattern ties layers that are alike already, and so changes no type.
                if (target + source).replace(".", "").replace("_", "").isalnum():
                    setattr(*_owner_of(self, target), getattr(*_owner_of(self, source)))
        elif pairs and self.get_output_embeddings() is not None:
            self.get_output_embeddings().weight = self.get_input_embeddings().weight

    post_init = init_weights = tie_weights

    def _ignore(self, *args: Any, **options: Any) -> None: ...

    _init_weights = warn_if_padding_and_no_attention_mask = push_to_hub = _ignore
    gradient_checkpointing_enable = gradient_checkpointing_disable = _ignore
    enable_input_require_grads = _backward_compatibility_gradient_checkpointing = _ignore

    @property
    def base_model(self) -> Any:
        return getattr(self, self.base_model_prefix, self)

    @property
    def dtype(self) -> Any:
        return next(x for x in self.parameters() if x.is_floating_point()).dtype

    @property
    def device(self) -> Any:
        return next(self.parameters()).device

    def num_parameters(self, *args: Any, **options: Any) -> Any:
        return unmodelled() if args or options else sum(x.numel() for x in self.parameters())

    def _owner_of_embeddings(self) -> Any:
        owners = self, getattr(self, "embeddings", None), getattr(self, "model", None)
        return next((x for x in owners if hasattr(x, self._input_embed_layer)), None)

    def get_input_embeddings(self) -> Any:
        owner = self._owner_of_embeddings()
        if owner is None and self.base_model is not self:
            return self.base_model.get_input_embeddings()
        return getattr(owner, self._input_embed_layer)

    def set_input_embeddings(self, layer: Any) -> None:
        owner = self._owner_of_embeddings()
        if owner is None and self.base_model is not self:
            return self.base_model.set_input_embeddings(layer)
        setattr(owner, self._input_embed_layer, layer)

    def get_output_embeddings(self) -> Any:
        return getattr(self, "lm_head", None)

    def set_output_embeddings(self, layer: Any) -> None:
        self.lm_head = layer

    def get_encoder(self, *args: Any, **options: Any) -> Any:
        return self.encoder if hasattr(self, "encoder") else self.base_model.encoder

    def get_decoder(self) -> Any:
        return getattr(self, "decoder", getattr(self.base_model, "decoder", self.base_model))

    def resize_token_embeddings(
        self, new_num_tokens: Any = None, pad_to_multiple_of: Any = None, **options: Any
    ) -> Any:
        old, step = self.get_input_embeddings(), pad_to_multiple_of or 1
        rows = ((new_num_tokens or old.weight.shape[0]) + step - 1) // step * step
        # A tokenizer's length is most often what the model has already, so it gets no name.
        rows = rows if is_plain(rows) else some_int()
        self.set_input_embeddings(_resized(old, rows))
        if self.get_output_embeddings() is not None:
            self.set_output_embeddings(_resized(self.get_output_embeddings(), rows))
        self.vocab_size = self.config.get_text_config().vocab_size = rows
        self.tie_weights()
        return self.get_input_embeddings()

    def loss_function(self, *args: Any, **options: Any) -> Any:
        losses = import_module("transformers.loss.loss_utils").LOSS_MAPPING
        kind = next((x for x in losses if x in type(self).__name__), "ForCausalLM")
        return losses[kind](*args, **options)

    def get_head_mask(self, head_mask: Any, layer_count: int, *args: Any) -> Any:
        return [None] * layer_count if head_mask is None else unmodelled()

    def invert_attention_mask(self, mask: Any) -> Any:
        return (mask[:, None] if mask.ndim == 3 else mask[:, None, None]).to(self.dtype)

    def get_extended_attention_mask(
        self, attention_mask: Any, input_shape: Any, device: Any = None, dtype: Any = None
    ) -> Any:
        mask = self.invert_attention_mask(attention_mask).to(dtype or self.dtype)
        is_causal = attention_mask.ndim == 2 and getattr(self.config, "is_decoder", False)
        return mask.expand(-1, -1, input_shape[1], -1) if is_causal else mask
