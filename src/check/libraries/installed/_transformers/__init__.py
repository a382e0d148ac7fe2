"""In an installed `transformers`, each name here replaces the package's own, wherever that lies.

They are its machinery, which is large and bears little on types. The configs, the caches and each
architecture's own file run as they are.
"""

from transformers._generation import GenerationMixin
from transformers._outputs import ModelOutput
from transformers._tokenizers import BatchEncoding

from _transformers._auto import AutoConfig, _BaseAutoModelClass, _LazyAutoMapping
from _transformers._by_pattern import __getattr__
from _transformers._configs import HeterogeneousConfigMixin, PushToHubMixin
from _transformers._decorators import (
    OutputRecorder,
    can_return_tuple,
    capture_outputs,
    check_model_inputs,
    merge_with_config_defaults,
    replace_list_option_in_docstrings,
    use_experts_implementation,
    use_kernelized_func,
)
from _transformers._layers import (
    ALL_ATTENTION_FUNCTIONS,
    GradientCheckpointingLayer,
    apply_chunking_to_forward,
    create_bidirectional_mask,
    create_bidirectional_sliding_window_mask,
    create_causal_mask,
    create_chunked_causal_mask,
    create_sliding_window_causal_mask,
)
from _transformers._model import PreTrainedModel
from _transformers._quiet import as_validated_field, logging
