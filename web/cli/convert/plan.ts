// What each tensor becomes.

import { asDType, type DTypeName, parseDType } from "tensorspec";
import { type BlockFormat, type BlockFormatName, listBlockFormats } from "tensorspec/quant";
import type { Checkpoint } from "../checkpoint.js";
import { holdsFloats, type Listed, nameInFileOf } from "../listed.js";
import { about, Refusal } from "../refusal.js";

export type Container = "safetensors" | "gguf";
export type Type = DTypeName | BlockFormatName;

export interface Planned {
  readonly tensor: Listed;
  readonly type: Type;
  /** Why a tensor of floats doesn't get the type that was asked for. */
  readonly spared?: "vector" | "ragged" | "needed";
}

const FLOATS: readonly Type[] = ["float16", "bfloat16", "float32", "float64"];

/** The matrices that llama.cpp can use only as floats, or that its own quantizer leaves alone. */
const NEEDED_AS_FLOATS =
  /(?<!weight)$|_norm\.|ffn_gate_inp|position_embd|token_types|patch_embd|rel_b\.|conv|altup|laurel|per_layer_model_proj|time_mix_(first|lerp|decay_w|[wvag]\d)/;

export const blockFormatOf = (type: Type): BlockFormat | undefined =>
  listBlockFormats().find(({ name }) => name === type);

export const typeInFile = ({ dtype, blockFormat }: Listed): Type => (dtype ?? blockFormat) as Type;

export async function readTarget(text: string, container: Container): Promise<Type> {
  const encodable = listBlockFormats().flatMap(({ name, canEncode }) => (canEncode ? name : []));
  const choices = container === "gguf" ? [...FLOATS, ...encodable] : FLOATS;
  const listed = `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
  const word = text.toLowerCase();
  if (choices.includes(word as Type)) return word as Type;
  if (encodable.includes(word as BlockFormatName))
    throw new Refusal(`Only GGUF holds ${word}, so end OUT in .gguf.`);
  if (/^[it]?q\d_/.test(word)) throw new Refusal(`--dtype takes ${listed}, not ${text}.`);
  const dtype = await about("--dtype", async () => parseDType(text));
  if (choices.includes(dtype)) return dtype;
  throw new Refusal(`--dtype takes ${listed}, not ${dtype}. A narrower type would need scales.`);
}

/** llama.cpp's models say what they are. Any other file only holds tensors. */
export const isForLlamaCpp = ({ file }: Checkpoint): boolean =>
  file.format === "gguf" && "general.architecture" in file.metadata;

function whySpared(tensor: Listed, target: Type, checkpoint: Checkpoint): Planned["spared"] {
  const { shape } = tensor;
  const blocks = blockFormatOf(target);
  const isModel = isForLlamaCpp(checkpoint);
  if (!blocks && !isModel) return undefined;
  if (shape.filter((size) => size > 1).length < 2) return "vector";
  if (isModel && NEEDED_AS_FLOATS.test(nameInFileOf(tensor))) return "needed";
  return blocks && (shape.at(-1) as number) % blocks.blockElements !== 0 ? "ragged" : undefined;
}

function planForGguf(tensor: Listed, target: Type | undefined, checkpoint: Checkpoint): Planned {
  // GGUF has no floats of under 16 bits.
  const own =
    tensor.dtype && asDType(tensor.dtype).isFloating && !FLOATS.includes(tensor.dtype)
      ? "float32"
      : typeInFile(tensor);
  if (!holdsFloats(tensor) && !/^int(8|16|32|64)$/.test(own))
    throw new Refusal(
      `${checkpoint.subjectOf(tensor)}: GGUF has no ${own}. To leave it out, add --exclude.`,
    );
  if (!target || !holdsFloats(tensor)) return { tensor, type: own };
  const spared = whySpared(tensor, target, checkpoint);
  return { tensor, type: spared ? own : target, spared };
}

export function planOf(
  checkpoint: Checkpoint,
  container: Container,
  target: Type | undefined,
): Planned[] {
  return checkpoint.tensors.map((tensor) => {
    if (container === "gguf") return planForGguf(tensor, target, checkpoint);
    return { tensor, type: (holdsFloats(tensor) && target) || (tensor.dtype ?? "float32") };
  });
}
