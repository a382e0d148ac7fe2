"""`from_pretrained`, which reads only what is at hand."""

from typing import Any

import torch
import transformers as unseen
from _checker import surely, unmodelled
from _devices import forget_devices
from transformers._configs import PretrainedConfig as UnseenConfig
from transformers._hub import settings_in
from transformers._models import from_pretrained
from transformers._options import QUANTIZING, as_dtype, brings_own_code, major_release, own_options

from _transformers._weights import check_sizes

_PLACE = ("cache_dir", "revision", "subfolder")


def _stored_dtype(config: Any) -> Any:
    return as_dtype(config.dtype if "dtype" in vars(config) else config.torch_dtype)


def build(model_class: Any, config: Any, *args: Any, **options: Any) -> Any:
    dtype = as_dtype(options.pop("torch_dtype", options.pop("dtype", _stored_dtype(config))))
    if "attn_implementation" in options:
        config._attn_implementation = options.pop("attn_implementation")
    options.pop("experts_implementation", None)
    usual = torch.get_default_dtype()
    torch.set_default_dtype(dtype or usual)
    try:
        return model_class(config, *args, **options)
    finally:
        torch.set_default_dtype(usual)


def is_packages_own(maker: Any) -> bool:
    return maker.__module__.startswith("transformers.")


def load(maker: Any, config_maker: Any, name: Any, args: Any, options: Any) -> Any:
    """`maker` is a model's class or an Auto class."""
    config = options.get("config")
    settings = settings_in(name, "config.json", options)
    is_quantized = any(
        key in options or key in (settings or ()) for key in (*QUANTIZING, "gguf_file")
    )
    is_absent = settings is None if config is None else isinstance(config, UnseenConfig)
    if surely(is_absent or is_quantized):
        if is_packages_own(maker):
            return getattr(unseen, maker.__name__).from_pretrained(name, *args, **options)
        return from_pretrained(maker, name, *args, **options)
    place = {key: options[key] for key in _PLACE if key in options}
    rest = own_options(options)
    if config is None:
        if brings_own_code(settings, options):
            return unmodelled()
        config, rest = config_maker.from_pretrained(
            name, return_unused_kwargs=True, **place, **rest
        )
    dtype = options.get("dtype") or options.get("torch_dtype")
    # Release 5 keeps the stored dtype unless it is told otherwise.
    if major_release() >= 5 if dtype is None else isinstance(dtype, str) and dtype == "auto":
        dtype = _stored_dtype(config)
    model_class, config = maker._class_for(config)
    model = build(model_class, config, *args, dtype=dtype, **rest)
    if as_dtype(dtype) == torch.float16:
        for path, layer in model.named_modules():
            if path.split(".")[-1] in (model._keep_in_fp32_modules or ()):
                layer.float()
    if not options.get("ignore_mismatched_sizes"):
        check_sizes(model, name, options)
    if "device_map" in options:
        forget_devices(model)
    return model.eval()
