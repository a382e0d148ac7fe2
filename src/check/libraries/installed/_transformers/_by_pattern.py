"""The stand-ins that many names share. They replace a name only where it is imported."""

from typing import Any

import transformers as unseen
from _checker import nothing
from transformers._tokenizers import tokenizer_class

from _transformers._decorators import as_it_is

_DECORATORS = """
    accepts_precomputed_kwargs add_code_sample_docstrings add_end_docstrings add_start_docstrings
    add_start_docstrings_to_model_forward auto_class_update auto_docstring
    compile_compatible_method_lru_cache dataclass_transform deprecate_kwarg dynamic_rope_update
    filter_out_non_signature_kwargs force_accelerate_hooks replace_return_docstrings requires strict
    use_kernel_forward_from_hub use_kernel_func_from_hub use_kernel_func_from_hub_with_fallback
""".split()
# These do nothing, or answer no.
_IDLE = """
    _LazyModule copy_func define_import_structure extract_commit_hash is_deepspeed_zero3_enabled
    is_flash_attention_requested is_fsdp_managed_module is_torch_fx_proxy is_torchdynamo_compiling
    is_torchdynamo_exporting is_tracing layer_type_validation maybe_install_capturing_hooks
    requires_backends rope_config_validation torch_compilable_check
""".split()
_AVAILABLE = """
    is_mistral_common_available is_sentencepiece_available is_timm_available is_tokenizers_available
    is_torch_available is_torch_flex_attn_available is_torch_greater_or_equal
    is_torchvision_available is_vision_available
""".split()
# What is not followed at all. Each would only use up the checker's steps.
_UNSEEN_ENDINGS = ("Trainer", "Arguments", "Processor", "ProcessorFast", "Extractor", "Pipeline")
_UNSEEN_STARTS = ("DataCollator", "TF", "Flax", "get_scheduler", "pipeline", "set_seed")


def _is_so(*args: Any, **options: Any) -> bool:
    return True


def __getattr__(name: str) -> Any:
    if name in _DECORATORS:
        return as_it_is
    if name in _AVAILABLE:
        return _is_so
    if name in _IDLE or (name.startswith("is_") and name.endswith("_available")):
        return nothing
    if name.endswith(_UNSEEN_ENDINGS) or name.startswith(_UNSEEN_STARTS):
        return getattr(unseen, name)
    return tokenizer_class(name)
