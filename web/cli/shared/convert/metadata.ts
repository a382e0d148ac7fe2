// The metadata that a converted file gets.

import type { GgufType, TensorFile } from "tensorspec/files";
import { toJson } from "../json.js";
import { blockFormatOf, isForLlamaCpp, type Type } from "./plan.js";

/** llama.cpp's numbers for what most of a file's tensors are. */
const FILE_TYPES: Partial<Record<Type, number>> = {
  float32: 0,
  float16: 1,
  q4_0: 2,
  q4_1: 3,
  q8_0: 7,
  q5_0: 8,
  q5_1: 9,
  q4_k: 14,
  q5_k: 16,
  q6_k: 18,
  bfloat16: 32,
  tq1_0: 36,
  tq2_0: 37,
  mxfp4: 38,
  nvfp4: 39,
};
const QUANTIZATION_VERSION = 2;

export function metadataAsText({ format, metadata }: TensorFile): Record<string, string> {
  const textOf = (value: unknown) =>
    typeof value === "string" ? value : typeof value === "bigint" ? String(value) : toJson(value);
  // transformers refuses a file whose metadata doesn't name the library.
  const own = "format" in metadata && { "checkpoint.format": metadata.format };
  const entries = Object.entries(
    format === "torch" ? { ...metadata, ...own, format: "pt" } : metadata,
  );
  return Object.fromEntries(entries.map(([key, value]) => [key, textOf(value)]));
}

/** Only a GGUF file's is kept. The result is one file, whatever it was split into. */
export function metadataForGguf(
  file: TensorFile,
  target: Type | undefined,
): [Record<string, unknown>, Record<string, GgufType>] {
  const { metadata, metadataTypes } = file;
  if (!metadataTypes) return [{}, {}];
  const kept = new Map(Object.entries(metadata).filter(([key]) => !key.startsWith("split.")));
  if (target && isForLlamaCpp(file)) {
    if (target in FILE_TYPES) kept.set("general.file_type", FILE_TYPES[target]);
    else kept.delete("general.file_type");
    if (blockFormatOf(target)) kept.set("general.quantization_version", QUANTIZATION_VERSION);
  }
  return [Object.fromEntries(kept), metadataTypes];
}
