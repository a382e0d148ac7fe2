"""What the keywords of `from_pretrained` mean."""

from typing import Any

import torch
from _project import import_module

QUANTIZING = {"quantization_config", "load_in_8bit", "load_in_4bit"}
_FOR_LOADING = """
    cache_dir code_revision config device_map dtype force_download from_flax from_tf
    ignore_mismatched_sizes local_files_only low_cpu_mem_usage max_memory offload_folder proxies
    resume_download revision subfolder token torch_dtype trust_remote_code use_auth_token
    use_safetensors weights_only
""".split()


def own_options(options: Any) -> dict[str, Any]:
    """The keywords of `from_pretrained` that are for the config or the model."""
    return {key: each for key, each in options.items() if key not in _FOR_LOADING}


def as_dtype(dtype: Any) -> Any:
    return getattr(torch, dtype) if isinstance(dtype, str) else dtype


def brings_own_code(settings: Any, options: Any) -> bool:
    """Such a model's code comes with its weights, and is not the package's."""
    return options.get("trust_remote_code") and "auto_map" in (settings or ())


def major_release() -> int:
    """Unknown unless the package is installed."""
    return int(import_module("transformers").__version__.split(".")[0])
