// GPTQ, AWQ and bitsandbytes store every layer as a Linear, whatever it was.

import { needsConfig } from "./parts.js";
import type { Settings } from "./settings.js";
import type { Part, Weight } from "./types.js";
import { transposedWeight } from "./values.js";

// These models' layers are Conv1Ds, which hold [inputs, outputs]. Others use the names for Linears.
const CONV1D_MODELS = ["gpt2", "openai-gpt", "imagegpt", "decision_transformer", "clvp"];
const CONV1D = /(^|\.)(c_attn|q_attn|c_proj|c_fc)\.weight$/;
// GPTQModel takes a table's rows for its inputs.
const EMBEDDING = /(^|\.)(embed_tokens|embed_in|tok_embeddings|word_embeddings|wte)\.weight$/;

/** The weight, turned as the unquantized model has it. */
export function asInModel(weight: Weight, { method, modelTypes }: Settings): Weight {
  if (method === "gptq" && EMBEDDING.test(weight.name)) return transposedWeight(weight);
  if (!CONV1D.test(weight.name) || weight.shape.length !== 2) return weight;
  if (modelTypes.length === 0)
    throw needsConfig(
      weight.parts[0] as Part,
      "whether the model holds it transposed, as GPT-2 does",
    );
  return modelTypes.some((type) => CONV1D_MODELS.includes(type))
    ? transposedWeight(weight)
    : weight;
}
