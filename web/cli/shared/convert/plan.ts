// What each tensor becomes.

import { asDType, type DTypeName, dtypeName } from "tensorspec";
import type { TensorFile } from "tensorspec/files";
import { type BlockFormat, type BlockFormatName, listBlockFormats } from "tensorspec/quant";
import { holdsFloats, type Listed, nameInFileOf } from "../listed.js";
import { Obstacle } from "./obstacle.js";

export type Container = "safetensors" | "gguf";
export type Type = DTypeName | BlockFormatName;

export interface Planned {
  readonly tensor: Listed;
  readonly type: Type;
  /** Why a tensor of floats doesn't get the type that was asked for. */
  readonly spared?: "vector" | "ragged" | "needed";
}

export interface Conversion {
  readonly file: TensorFile;
  /** The file's name without its extension, for tensors that have none. */
  readonly stem: string;
  readonly container: Container;
  readonly target: Type | undefined;
  readonly plan: readonly Planned[];
  readonly saturates: boolean;
  readonly mayUnderflow: boolean;
  /** It gathers how many values have become zero, in each tensor that lost any. */
  readonly vanished: number[];
}

const FLOATS: readonly Type[] = ["float16", "bfloat16", "float32", "float64"];

/** The matrices that llama.cpp can use only as floats, or that its own quantizer leaves alone. */
const NEEDED_AS_FLOATS =
  /(?<!weight)$|_norm\.|ffn_gate_inp|position_embd|token_types|patch_embd|rel_b\.|conv|altup|laurel|per_layer_model_proj|time_mix_(first|lerp|decay_w|[wvag]\d)/;

export const blockFormatOf = (type: Type): BlockFormat | undefined =>
  listBlockFormats().find(({ name }) => name === type);

export const typeInFile = ({ dtype, blockFormat }: Listed): Type => (dtype ?? blockFormat) as Type;

/** What floats may be converted to. A narrower dtype would need scales. */
export function targetsFor(container: Container): readonly Type[] {
  const encodable = listBlockFormats().flatMap(({ name, canEncode }) => (canEncode ? name : []));
  return container === "gguf" ? [...FLOATS, ...encodable] : FLOATS;
}

/** Where the same library will read the result, codes and scales mean the same in it. */
export const copiesCodes = (
  format: TensorFile["format"],
  container: Container,
  target: Type | undefined,
): boolean =>
  container === "gguf" ? format === "gguf" : !target && ["safetensors", "torch"].includes(format);

/** llama.cpp's models say what they are. Any other file only holds tensors. */
export const isForLlamaCpp = (file: TensorFile): boolean =>
  file.format === "gguf" && "general.architecture" in file.metadata;

function whySpared(tensor: Listed, target: Type, file: TensorFile): Planned["spared"] {
  const { shape } = tensor;
  const blocks = blockFormatOf(target);
  const isModel = isForLlamaCpp(file);
  if (!blocks && !isModel) return undefined;
  if (shape.filter((size) => size > 1).length < 2) return "vector";
  if (isModel && NEEDED_AS_FLOATS.test(nameInFileOf(tensor))) return "needed";
  return blocks && (shape.at(-1) as number) % blocks.blockElements !== 0 ? "ragged" : undefined;
}

function planForGguf(tensor: Listed, target: Type | undefined, file: TensorFile): Planned {
  // GGUF has no floats of under 16 bits.
  const own =
    tensor.dtype && asDType(tensor.dtype).isFloating && !FLOATS.includes(tensor.dtype)
      ? "float32"
      : typeInFile(tensor);
  if (!holdsFloats(tensor) && !/^int(8|16|32|64)$/.test(own))
    throw new Obstacle(tensor, "type", `GGUF has no ${own}.`);
  if (!target || !holdsFloats(tensor)) return { tensor, type: own };
  const spared = whySpared(tensor, target, file);
  return { tensor, type: spared ? own : target, spared };
}

/** @throws {@link Obstacle} if the container has no type for it. */
export function planFor(
  tensor: Listed,
  file: TensorFile,
  container: Container,
  target: Type | undefined,
): Planned {
  if (container === "gguf") return planForGguf(tensor, target, file);
  const type = (holdsFloats(tensor) && target) || (tensor.dtype ?? "float32");
  if (FLOATS.includes(type) || dtypeName(type as DTypeName, "safetensors")) return { tensor, type };
  throw new Obstacle(tensor, "type", `safetensors has no ${type}.`);
}
