"""A model of which we know only the sizes that go in and come out."""

from typing import Any

import _data
import _disk
import torch
from _checker import is_plain, lost, some_int, some_value, store_attribute, surely, unmodelled
from _devices import forget_devices
from _project import is_pinned_below
from _tensors import as_parameter, require_rank, some_tensor, variable
from torch import nn

from transformers._checks import check_length, check_mask, loss_of
from transformers._configs import model_type_in
from transformers._options import QUANTIZING, as_dtype
from transformers._outputs import ModelOutput, OpenOutput
from transformers._recorded import FAMILIES

# By the end of a class's name: whether there is a result for each token, and what sets its width.
HEADS = {
    "ForSequenceClassification": (False, "num_labels"),
    "ForImageClassification": (False, "num_labels"),
    "ForTokenClassification": (True, "num_labels"),
    "ForMaskedLM": (True, "vocab_size"),
    "ForCausalLM": (True, "vocab_size"),
    "LMHeadModel": (True, "vocab_size"),
}
_FLAGS = ("output_attentions", "output_hidden_states", "return_dict")
_USUAL = {*_FLAGS, "token_type_ids", "position_ids", "labels", "use_cache"}
# A program that only freezes a model takes one of these. The head and the pooler lie elsewhere.
_BODIES = """
    base_model bert deberta distilbert electra embeddings encoder h model roberta transformer
""".split()


class Unseen(nn.Module):
    _class_name: str
    _has_unseen_weights = True
    # Whether the program has had a part of the body, or any other part, and so may have changed it.
    _has_other_body = _has_other_head = False

    def __init__(self, config: Any, add_pooling_layer: bool = True) -> None:
        self.config, self._has_pooler = config, add_pooling_layer
        self._parts = some_value()
        # It takes the dtype and the device that the weights would.
        self.register_buffer("_like", torch.empty(0), persistent=False)
        self._hide_state()

    def __getattr__(self, name: str) -> Any:
        if name[0] != "_" and not name.startswith(("gradient_checkpointing", "dtype", "device")):
            self._has_other_body = True
            self._has_other_head = self._has_other_head or name not in _BODIES
        return lost(
            some_value(), f"To check `{name}`, transformers and this model must be at hand."
        )

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "config" and name[0] != "_" and not surely(isinstance(value, (bool, str))):
            self._has_other_head = True
        store_attribute(self, name, value)

    def parameters(self, *args: Any, **options: Any) -> Any:
        # They are often cast one by one, in a model of a narrow dtype.
        if not surely(self._like.dtype == torch.float32):
            self._forget_dtype()
        return some_value()

    named_parameters = parameters

    def _forget_dtype(self) -> None:
        self._like = some_tensor(self._like, [0], None, "This model's dtype is not known.")

    def _choose_dtype(self, options: Any) -> None:
        dtype = options.get("dtype") or options.get("torch_dtype")
        stored = vars(self.config).get("dtype") or vars(self.config).get("torch_dtype")
        is_quantized = not QUANTIZING.isdisjoint(options)
        # Releases differ in whether they keep the stored dtype.
        is_stored = dtype is None or (isinstance(dtype, str) and dtype == "auto")
        if is_quantized or (is_stored and stored not in (None, "float32")):
            self._forget_dtype()
        elif not is_stored:
            self._like = torch.empty(0, dtype=as_dtype(dtype))
        if "device_map" in options:
            forget_devices(self)

    def to(self, *args: Any, **options: Any) -> Any:
        self._like = self._like.to(*args, **options)
        return self

    def resize_token_embeddings(self, new_num_tokens: Any = None, *args: Any, **more: Any) -> Any:
        is_exact = is_plain(new_num_tokens) and not (args or more)
        self.config.vocab_size = new_num_tokens if is_exact else some_int()
        return some_value()

    def forward(
        self, input_ids: Any = None, attention_mask: Any = None, *args: Any, **more: Any
    ) -> Any:
        name = self._class_name
        head = next((HEADS[each] for each in HEADS if name.endswith(each)), None)
        family = FAMILIES.get(model_type_in(name) or self.config.model_type or "")
        given = {key: each for key, each in more.items() if not surely(each is None)}
        first = given.pop("pixel_values", input_ids) if "ForImage" in name else input_ids
        if self._has_other_body:
            # As unknown code does, its parts may call hooks.
            _disk.may_raise()
        # The body holds the words' table, and so sets the width of a language model's head.
        is_changed = self._has_other_head or (self._has_other_body and "vocab_size" in (head or ()))
        is_known = head or not ("For" in name or "Head" in name)
        is_known = is_known and not vars(self.config).get("is_encoder_decoder")
        states = None
        if surely(is_known and not is_changed and _USUAL.issuperset(given) and first is not None):
            states = self._states_for(first, attention_mask, family)
        return unmodelled() if states is None else self._output_for(states, head, family, given)

    def _states_for(self, first: Any, mask: Any, family: Any) -> Any:
        """None if they are not known."""
        width = self.config.hidden_size
        if "ForImage" in self._class_name:
            require_rank(first, 4, 4)
            _data.tell(_data.gap_of("Whether the images suit this model is not checked."))
            return self._like.new_empty((first.shape[0], variable("patches"), width))
        # What has no recorded family may take sound or images too.
        if not family and surely(isinstance(first, torch.Tensor) and first.is_floating_point()):
            return None
        table = as_parameter(self._like.new_empty((some_int(), width)))
        states = nn.functional.embedding(first, table)
        if surely(first.ndim != 2) and not (family and "matrix" in family[1]):
            return None
        require_rank(first, 2, 2)
        check_mask(first, mask)
        if family and "limit" in family[1] and not self._has_other_body:
            check_length(first, self.config)
        return states.new_empty((first.shape[0], first.shape[1], width))

    def _output_for(self, states: Any, head: Any, family: Any, given: Any) -> Any:
        config, output = self.config, ModelOutput() if family else OpenOutput()
        if head is None:
            output.last_hidden_state = states
            if not family or "pooler" in family[1]:
                output.pooler_output = states[:, 0] if self._has_pooler else None
        else:
            logits = states.new_empty((*states.shape[: 1 + head[0]], getattr(config, head[1])))
            output.loss = loss_of(logits, given.get("labels"), config)
            output.logits = logits
        output.past_key_values = None if family and "cache" not in family[1] else some_value()
        depth = some_int() if self._has_other_body else config.num_hidden_layers
        layers = some_value() if "ForImage" in self._class_name else (states,) * (depth + 1)
        flags = {each: given.get(each, getattr(config, each)) for each in _FLAGS}
        output.hidden_states = layers if flags["output_hidden_states"] else None
        output.attentions = some_value() if flags["output_attentions"] else None
        output.cross_attentions = None
        if flags["return_dict"] is None:
            flags["return_dict"] = not is_pinned_below("transformers", "4")
        return output if flags["return_dict"] else output.to_tuple()
