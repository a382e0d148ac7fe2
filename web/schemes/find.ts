// Finds the weights that a checkpoint's tensors stand for.

import type { Fields } from "../base/arguments.js";
import { mapFewAtOnce } from "../base/few-at-once.js";
import { bitsAndBytes4, bitsAndBytes8 } from "./bitsandbytes.js";
import { COMFY_METADATA, comfyMarks } from "./comfy.js";
import { compressedTensors } from "./compressed-tensors.js";
import { eightBits } from "./eight-bits.js";
import { gptOss, modelOpt } from "./float4.js";
import { refuseForeign } from "./foreign.js";
import { scaledInGguf } from "./gguf.js";
import { gptqOrAwq } from "./gptq.js";
import { looksLikeCodes, refuseLeftovers } from "./leftovers.js";
import { mlx } from "./mlx.js";
import { mayBeCodes, unsure } from "./parts.js";
import { readSettings, SETTINGS_KEYS } from "./settings.js";
import type { Checkpoint, Part, Reader, Scheme, Weight } from "./types.js";

/** The first that knows a tensor as its codes takes it. */
const SCHEMES_OF_MODULES = [
  bitsAndBytes4,
  bitsAndBytes8,
  gptqOrAwq,
  compressedTensors,
  mlx,
  gptOss,
  modelOpt,
  eightBits,
];
const SCHEMES: Record<string, Scheme[]> = {
  safetensors: SCHEMES_OF_MODULES,
  torch: SCHEMES_OF_MODULES,
  gguf: [scaledInGguf],
};

export interface Stored {
  readonly format: string;
  readonly tensors: readonly Part[];
  readonly metadata: Fields;
  readonly config: Fields | undefined;
  /** One file of several, opened alone. */
  readonly isShard: boolean;
  readonly read: Reader;
  /** A file beside the weights, if it is there. */
  readJson(name: string): Promise<Fields | undefined>;
}

export interface Found {
  readonly weights: readonly Weight[];
  /** The names of the tensors that the weights replace. */
  readonly replaced: ReadonlySet<string>;
  /** These no longer speak of quantization. */
  readonly metadata: Fields;
  readonly config: Fields | undefined;
}

const without = (fields: Fields, keys: readonly string[]): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));

async function weightWith(codes: Part, schemes: readonly Scheme[], checkpoint: Checkpoint) {
  for (const scheme of schemes) {
    const weight = await scheme(codes, checkpoint);
    if (weight) return weight;
  }
  return undefined;
}

export async function findWeights(stored: Stored): Promise<Found> {
  const { format, tensors, metadata, isShard, read } = stored;
  const holdsModules = SCHEMES[format] === SCHEMES_OF_MODULES;
  // On a server each look costs a request, and a file with no codes needs no settings.
  const needsSettings =
    holdsModules && tensors.some((part) => mayBeCodes(part) && looksLikeCodes(part));
  const readJson = async (name: string) => (needsSettings ? stored.readJson(name) : undefined);
  const config = stored.config ?? (await readJson("config.json"));
  const stated =
    format === "gguf" ? { model_type: metadata["general.architecture"] } : holdsModules && config;
  const settings = await readSettings(stated || {}, readJson);
  const checkpoint = { parts: new Map(tensors.map((part) => [part.name, part])), settings, read };

  refuseForeign(checkpoint);
  const marks = await comfyMarks(checkpoint, metadata);
  const found = await mapFewAtOnce(tensors, (codes) =>
    weightWith(codes, SCHEMES[format] ?? [], checkpoint),
  );
  const weights = found.filter((weight) => weight !== undefined);
  const used = [...weights.flatMap(({ parts }) => parts), ...marks];
  const replaced = new Set(used.flatMap((part) => part?.name ?? []));
  const rest = tensors.filter(({ name }) => !replaced.has(name));
  refuseLeftovers(rest, weights, { method: settings.method, isShard });
  const twice = weights.find(({ name }) => checkpoint.parts.has(name) && !replaced.has(name));
  if (twice) throw unsure(twice, `is stored both plainly and as ${twice.scheme}`);
  return {
    weights,
    replaced,
    metadata:
      replaced.size > 0 ? without(metadata, [COMFY_METADATA, "quantization_config"]) : metadata,
    config: config && (weights.length > 0 ? without(config, SETTINGS_KEYS) : config),
  };
}
