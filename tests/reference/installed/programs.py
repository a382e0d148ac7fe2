"""A short program for each architecture of transformers, and for each family of timm."""

from collections.abc import Iterator
from typing import Any

ARCHITECTURES = """
    albert bart beit bert bloom clip codegen convnext deberta-v2 deit dinov2 distilbert electra
    falcon gemma gemma2 gpt2 gpt_neo gpt_neox gptj llama marian mbart mistral mixtral mobilebert
    modernbert mpnet opt phi phi3 qwen2 qwen3 resnet roberta swin t5 vit wav2vec2 whisper
""".split()
FAMILIES = """
    beit_base_patch16_224 cait_xxs24_224 coatnet_nano_rw_224 convmixer_768_32 convnext_atto
    cspdarknet53 davit_tiny deit_tiny_distilled_patch16_224 densenet121 dla34 dpn68
    edgenext_xx_small efficientformer_l1 efficientnet_b0 efficientvit_b0 eva02_tiny_patch14_224
    fastvit_t8 focalnet_tiny_srf ghostnet_100 hrnet_w18_small inception_v3 legacy_xception
    levit_128s mixer_s32_224 mobilenetv3_small_100 mobilevit_xxs nfnet_l0 pit_ti_224
    poolformer_s12 pvt_v2_b0 regnety_002 repvgg_a0 res2net50_26w_4s resnest14d resnet18
    resnetv2_50 rexnet_100 swin_tiny_patch4_window7_224 vgg11 vit_tiny_patch16_224
""".split()

# Each of these settings is made small, where a config has it.
SMALL = {
    48: "hidden_size d_model n_embd dim embedding_size word_embed_proj_dim",
    40: "intermediate_size hidden_dim d_ff ffn_dim encoder_ffn_dim decoder_ffn_dim "
    "moe_intermediate_size",
    4: "num_attention_heads n_head n_heads num_heads encoder_attention_heads num_experts "
    "decoder_attention_heads num_local_experts rotary_dim",
    2: "num_hidden_layers n_layer n_layers num_layers encoder_layers decoder_layers "
    "num_decoder_layers num_key_value_heads num_experts_per_tok",
    12: "head_dim d_kv",
    99: "vocab_size decoder_vocab_size",
    1: "pad_token_id bos_token_id eos_token_id decoder_start_token_id",
}
OWN_SETTINGS = {
    "gpt_neo": {"attention_types": [[["global", "local"], 1]]},
    "mobilebert": {"embedding_size": 24, "intra_bottleneck_size": 24},
    "swin": {"embed_dim": 12, "depths": [1, 2], "num_heads": [2, 4]},
}
HEADS = "CausalLM Seq2SeqLM MaskedLM ImageClassification CTC SequenceClassification".split()


def small_settings(config: Any) -> dict[str, Any]:
    stored = config.to_dict()
    settings: dict[str, Any] = {
        name: size
        for size, names in SMALL.items()
        for name in names.split()
        if isinstance(stored.get(name), int)
    }
    for name in config.sub_configs:
        if hasattr(getattr(config, name, None), "to_dict"):
            settings[name] = small_settings(getattr(config, name))
    return settings | OWN_SETTINGS.get(config.model_type, {})


def inputs_for(config: Any, parameters: Any) -> Iterator[str]:
    vision = getattr(config, "vision_config", None) or config
    side = getattr(vision, "image_size", 64)
    if "input_features" in parameters:
        yield f"input_features=torch.randn(3, {getattr(config, 'num_mel_bins', 80)}, 3000)"
    elif "input_values" in parameters:
        yield "input_values=torch.randn(3, 4000)"
    elif "input_ids" in parameters:
        yield "input_ids=torch.randint(2, 90, (3, 7))"
        yield "attention_mask=torch.ones(3, 7, dtype=torch.long)"
    if "pixel_values" in parameters and isinstance(side, int):
        yield f"pixel_values=torch.randn(3, 3, {side}, {side})"
    if "decoder_input_ids" in parameters:
        yield "decoder_input_ids=torch.randint(2, 90, (3, 5))"


def transformers_programs(model_type: str) -> Iterator[str]:
    """Its bare model, and its first head. Each sets `model` and `output`."""
    import inspect

    import transformers
    from transformers.models.auto import modeling_auto

    config = transformers.AutoConfig.for_model(model_type)
    makers = [getattr(modeling_auto, f"AutoModelFor{head}") for head in HEADS]
    with_heads = [each for each in makers if type(config) in each._model_mapping]
    for maker in [modeling_auto.AutoModel, *with_heads[:1]]:
        model_class = maker._model_mapping[type(config)]
        model_class = model_class[0] if isinstance(model_class, tuple) else model_class
        inputs = ", ".join(inputs_for(config, inspect.signature(model_class.forward).parameters))
        yield f"""import torch
from transformers import {type(config).__name__}, {model_class.__name__}
config = {type(config).__name__}(**{small_settings(config)})
model = {model_class.__name__}(config).eval()
output = model({inputs}, output_hidden_states=True)
"""


def timm_programs(name: str) -> Iterator[str]:
    import timm

    size = timm.get_pretrained_cfg_value(name, "input_size")
    yield f"""import timm, torch
model = timm.create_model("{name}", num_classes=7).eval()
images = torch.randn(2, *{size})
output = {{"scores": model(images), "features": model.forward_features(images)}}
"""
