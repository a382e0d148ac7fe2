// Made-up installed packages. They have the real ones' layout, and none of their code.

const fillers = Array.from({ length: 70 }, (_, i) => [`zoo/filler${i}.py`, "\nimport torch"]);

export const LARGE = {
  ...Object.fromEntries(fillers),
  "zoo/__init__.py": "from .wide import Wide\nfrom .narrow import *\nfrom .spare import *",
  "zoo/wide.py": `from torch import nn
from .sizes import WIDTH
class Wide(nn.Linear):
    def __init__(self):
        super().__init__(3, WIDTH)`,
  "zoo/sizes.py": "WIDTH = 40",
  "zoo/narrow.py": "from torch import nn\ndef narrow(width):\n    return nn.Linear(3, width)",
  "zoo/spare.py": "__all__ = []\ndef narrow(width):\n    pass",
  "zoo/lazy/__init__.py": `from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from .deep import *
else:
    install_a_loader()`,
  "zoo/lazy/deep.py": `from torch import nn
class Deep(nn.Sequential):
    def __init__(self):
        super().__init__(*[nn.Linear(3, 3) for _ in range(40)], nn.Linear(3, 7))`,
};

export const TIMM = {
  "timm/__init__.py": "from .models import create_model",
  "timm/models/__init__.py": "from .simple import *\nfrom ._factory import create_model",
  "timm/models/_pretrained.py": "from types import SimpleNamespace as PretrainedCfg",
  "timm/models/_factory.py": `from ._registry import is_model, model_entrypoint
def create_model(name, pretrained=False, **options):
    assert is_model(name)
    return model_entrypoint(name)(pretrained_cfg=name.partition(".")[2], **options)`,
  "timm/models/simple.py": `import re
from torch import nn
from ._registry import generate_default_cfgs, get_pretrained_cfg, register_model, register_model_deprecations
__all__ = []
default_cfgs = generate_default_cfgs({
    "plain_k5.untrained": {"num_classes": 1},
    "plain_k5.first": {"num_classes": 10, "url": "somewhere"},
    "plain_k5.other": {"num_classes": 21, "url": "elsewhere"},
})
@register_model
def plain_k5(pretrained_cfg=None, num_classes=None):
    published = get_pretrained_cfg("plain_k5." + pretrained_cfg if pretrained_cfg else "plain_k5")
    return nn.Conv2d(3, num_classes or published.num_classes, int(re.split(r"(\\d.*)", "k5")[1]))
register_model_deprecations(__name__, {"former_name": "plain_k5.other"})`,
};

export const TRANSFORMERS = {
  "transformers/__init__.py": '__version__ = "5.0.0"\nfrom .models import *',
  "transformers/configuration_utils.py": `from .utils import PushToHubMixin
class PreTrainedConfig(PushToHubMixin):
    name_or_path, return_dict, sub_configs, _attn_implementation = "", True, {}, None
    def __init__(self, dtype=None, **settings):
        self.dtype = dtype
        vars(self).update(settings)
    def __getattribute__(self, name):
        return super().__getattribute__("words" if name == "vocab_size" else name)
    def get_config_dict(self): ...
    def save_pretrained(self): ...
    def get_text_config(self):
        return self
    @classmethod
    def from_dict(cls, settings, return_unused_kwargs=False, **changes):
        config = cls(**{**settings, **changes})
        return (config, {}) if return_unused_kwargs else config`,
  "transformers/models/__init__.py": "from .auto import *\nfrom .toy import *",
  "transformers/models/auto/__init__.py": "from .modeling_auto import *",
  "transformers/models/auto/configuration_auto.py": `CONFIG_MAPPING_NAMES = {"toy": "ToyConfig"}
def model_type_to_module_name(model_type):
    return model_type`,
  "transformers/models/auto/modeling_auto.py": `from .auto_factory import _BaseAutoModelClass, _LazyAutoMapping
class AutoModel(_BaseAutoModelClass):
    _model_mapping = _LazyAutoMapping(None, {"toy": "ToyModel"})`,
  "transformers/models/toy/__init__.py": "from .modeling_toy import *",
  "transformers/models/toy/modeling_toy.py": `from dataclasses import dataclass
from torch import nn
from ...configuration_utils import PreTrainedConfig
from ...masking_utils import create_causal_mask
from ...modeling_utils import PreTrainedModel
from ...utils import ModelOutput, auto_docstring, can_return_tuple, capture_outputs, logging
logger = logging.get_logger(__name__)

class ToyConfig(PreTrainedConfig):
    model_type, tie_word_embeddings = "toy", True

@dataclass
class ToyOutput(ModelOutput):
    logits: object = None
    last_hidden_state: object = None
    hidden_states: object = None

class ToyLayer(nn.Linear):
    def forward(self, x, mask):
        return (x @ x.transpose(1, 2) + mask[:, 0]) @ super().forward(x)

@auto_docstring(intro="A base.")
class ToyBase(PreTrainedModel):
    config: ToyConfig
    base_model_prefix = "model"
    _can_record_outputs = {"hidden_states": ToyLayer}

@auto_docstring
class ToyModel(ToyBase):
    def __init__(self, config):
        super().__init__(config)
        self.embed_tokens = nn.Embedding(config.vocab_size, config.width)
        self.layers = nn.ModuleList(ToyLayer(config.width, config.width) for _ in range(2))
    @capture_outputs
    def forward(self, input_ids, attention_mask=None, **options):
        logger.warning_once("Running.", self.config)
        x = self.embed_tokens(input_ids)
        mask = create_causal_mask(self.config, x, attention_mask, None)
        for layer in self.layers:
            x = layer(x, mask)
        return ToyOutput(last_hidden_state=x)

class ToyForCausalLM(ToyBase):
    _tied_weights_keys = {"lm_head.weight": "model.embed_tokens.weight"}
    def __init__(self, config):
        super().__init__(config)
        self.model = ToyModel(config)
        self.lm_head = nn.Linear(config.width, config.vocab_size, bias=False)
        self.post_init()
    @can_return_tuple
    def forward(self, *inputs, **options):
        inner = self.model(*inputs, **options)
        return ToyOutput(self.lm_head(inner[0]), hidden_states=inner.hidden_states)`,
};
