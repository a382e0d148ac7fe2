"""Writes the checker's table of transformers' common families and checkpoints.

It needs transformers, and downloads each checkpoint's config.json.
"""

from pathlib import Path

import torch
from transformers import AutoConfig, AutoModel, PreTrainedConfig

TABLE = Path(__file__).parents[3] / "src/check/libraries/transformers/_recorded.py"
FAMILIES = (
    "albert bert camembert deberta deberta-v2 distilbert electra gpt2 llama mistral mpnet qwen2 "
    "roberta xlm-roberta"
).split()
# These had no owner at first, and are still loaded without one.
FIRST_CHECKPOINTS = """
    google-bert/bert-base-uncased google-bert/bert-base-cased
    google-bert/bert-base-multilingual-cased distilbert/distilbert-base-uncased
    distilbert/distilbert-base-uncased-finetuned-sst-2-english distilbert/distilgpt2
    openai-community/gpt2 FacebookAI/roberta-base FacebookAI/xlm-roberta-base
""".split()
LATER_CHECKPOINTS = """
    sentence-transformers/all-MiniLM-L6-v2 sentence-transformers/all-MiniLM-L12-v2
    sentence-transformers/all-mpnet-base-v2 intfloat/e5-small-v2 dslim/bert-base-NER
""".split()


def sizes_in(config: PreTrainedConfig) -> tuple[int, ...]:
    sizes = config.hidden_size, config.num_hidden_layers, config.vocab_size, config.num_labels
    return *sizes, config.max_position_embeddings


def refuses(model: torch.nn.Module, *shape: int) -> bool:
    try:
        model(torch.full(shape, 5))
    except (IndexError, RuntimeError, ValueError):
        return True
    return False


def family_of(model_type: str) -> tuple[object, ...]:
    config = AutoConfig.for_model(model_type)
    sizes = sizes_in(config)
    config.num_hidden_layers, config.vocab_size, config.max_position_embeddings = 1, 10, 8
    model = AutoModel.from_config(config)
    extras = {"pooler_output": "pooler", "past_key_values": "cache"}
    traits = [extras[key] for key in model(torch.full((1, 2), 5)) if key != "last_hidden_state"]
    if refuses(model, 1, 9):
        traits.append("limit")
    if refuses(model, 4) and refuses(model, 2, 3, 4):
        traits.append("matrix")
    return type(model).__name__.removesuffix("Model"), " ".join(traits), *sizes


def checkpoint_of(name: str) -> tuple[object, ...]:
    config = AutoConfig.from_pretrained(name)
    return config.model_type, config.architectures, *sizes_in(config)


def main() -> None:
    checkpoints = {name: checkpoint_of(name) for name in FIRST_CHECKPOINTS + LATER_CHECKPOINTS}
    checkpoints |= {name.split("/")[1]: checkpoints[name] for name in FIRST_CHECKPOINTS}
    TABLE.write_text(f'''"""Written by tests/reference/pretrained/record.py."""

# Each row ends with the hidden size, and the counts of layers, tokens, labels and positions.

# By model type: how its classes' names start, what else its bare model gives, whether its
# positions limit a text's length, and whether its ids must be a matrix.
FAMILIES = { {kind: family_of(kind) for kind in FAMILIES} }
# Each row starts with the model type, and the classes that it was saved from.
CHECKPOINTS = {checkpoints}
''')


main()
