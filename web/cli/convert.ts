import { statSync } from "node:fs";
import path from "node:path";
import { asDType, type DTypeName, parseDType } from "tensorspec";
import { streamSafetensors } from "tensorspec/files";
import { CHECKPOINT_OPTIONS, Checkpoint, type Listed, totalOf } from "./checkpoint.js";
import { type Command, EXIT } from "./command.js";
import { type Conversion, convertedChunks } from "./conversion.js";
import { type Advance, withProgress } from "./progress.js";
import { about, Refusal } from "./refusal.js";
import { requireWritable, writeSafely } from "./safe-write.js";
import { toJson } from "./terminal.js";
import { byteSize, counted, grouped } from "./words.js";

const TARGETS: readonly DTypeName[] = ["float16", "bfloat16", "float32", "float64"];
const SHARD = /-\d+-of-\d+\.safetensors$/;

async function readTarget(text: string | boolean | undefined): Promise<DTypeName> {
  const choices = "float16, bfloat16, float32 or float64";
  if (typeof text !== "string") throw new Refusal(`convert needs --dtype, with ${choices}.`);
  const dtype = await about("--dtype", async () => parseDType(text));
  if (TARGETS.includes(dtype)) return dtype;
  throw new Refusal(`--dtype takes ${choices}, not ${dtype}. A narrower type would need scales.`);
}

function requireFittingName(input: string, output: string): void {
  if (output === "-") throw new Refusal("convert writes only to a file, not to standard output.");
  if (/\.(gguf|np[yz]|json)$/i.test(output))
    throw new Refusal(`convert writes only safetensors, so ${output} would be misnamed.`);
  if (SHARD.test(output) && !SHARD.test(input))
    throw new Refusal(`convert writes one whole file, so ${output} would be misnamed as a shard.`);
}

/** One file may replace itself. If it replaced one of several, the others would be left of no use. */
function requireNoShardReplaced({ file: { paths = [] }, path }: Checkpoint, output: string): void {
  const identityOf = (name: string) => {
    const stats = statSync(name, { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.dev} ${stats.ino}`;
  };
  const target = identityOf(output);
  if (target && paths.length > 1 && paths.some((each) => identityOf(each) === target))
    throw new Refusal(`${output} is one of the files of ${path}. Write to another.`);
}

const holdsFloats = ({ dtype }: Listed): boolean => dtype === null || asDType(dtype).isFloating;

function asText(metadata: Record<string, unknown>): Record<string, string> {
  const textOf = (value: unknown) =>
    typeof value === "string" ? value : typeof value === "bigint" ? String(value) : toJson(value);
  return Object.fromEntries(Object.entries(metadata).map(([key, value]) => [key, textOf(value)]));
}

function converted(checkpoint: Checkpoint, conversion: Conversion, advance: Advance) {
  const { format, tensors, metadata } = checkpoint.file;
  const stem = path.parse(checkpoint.path).name;
  const streamed = tensors.map((tensor) => ({
    name: format === "npy" ? [stem, tensor.name].filter(Boolean).join(".") : tensor.name,
    shape: tensor.shape,
    dtype: holdsFloats(tensor) ? conversion.to : (tensor.dtype as DTypeName),
    data() {
      const chunks = checkpoint.chunks(tensor, advance);
      return holdsFloats(tensor)
        ? convertedChunks(chunks, conversion, checkpoint.subjectOf(tensor))
        : chunks;
    },
  }));
  return streamSafetensors(
    streamed,
    Object.keys(metadata).length > 0 ? asText(metadata) : undefined,
  );
}

function describeDecoding({ file: { tensors, config, format } }: Checkpoint): string[] {
  const schemes = tensors.flatMap(({ quantization }) => quantization?.scheme ?? []);
  if (schemes.length === 0) return [];
  const decoded = `Decoded ${counted(schemes.length, "weight")} from ${[...new Set(schemes)].join(" and ")}.`;
  const advice = "To load it, give it a copy of config.json without the quantization settings.";
  return config && format === "safetensors" ? [decoded, advice] : [decoded];
}

export const convert: Command = {
  operands: { usage: "IN OUT --dtype D", least: 2, most: 2 },
  summary: "Write any checkpoint as safetensors, in another float dtype",
  details: [
    "Floats and quantized weights are converted a chunk at a time, and other tensors are copied.",
    "The scales that it applies are left out. If it fails, OUT stays as it was.",
  ],
  options: {
    dtype: { value: "D", help: "float16, bfloat16, float32 or float64" },
    saturate: { help: "Clamp values that are too large, and infinities, instead of stopping" },
    "allow-underflow": { help: "Go on even if a real part of a tensor is too small for D" },
    force: { help: "Replace OUT if it exists" },
    ...CHECKPOINT_OPTIONS,
  },

  async run({ operands: [input = "", output = ""], options }) {
    const dtype = await readTarget(options.dtype);
    const mayReplace = options.force === true;
    requireFittingName(input, output);
    await about(output, async () => requireWritable(output, mayReplace));
    const checkpoint = await Checkpoint.open(input, options);
    const { tensors } = checkpoint.file;
    requireNoShardReplaced(checkpoint, output);
    for (const tensor of tensors) await checkpoint.requireReadable(tensor);
    const conversion: Conversion = {
      to: dtype,
      saturates: options.saturate === true,
      mayUnderflow: options["allow-underflow"] === true,
      vanished: [],
    };
    await withProgress(totalOf(tensors), async (advance) => {
      const stream = await about(checkpoint.path, async () =>
        converted(checkpoint, conversion, advance),
      );
      await about(output, () => writeSafely(output, stream, mayReplace));
    });
    const floats = tensors.filter(holdsFloats).length;
    const json = {
      output,
      dtype,
      converted: floats,
      copied: tensors.length - floats,
      dequantized: tensors.filter(({ quantization }) => quantization).length,
      underflowed: conversion.vanished.reduce((sum, count) => sum + count, 0),
      bytes: statSync(output).size,
    };
    const copies = json.copied > 0 ? `, and ${grouped(json.copied)} copied` : "";
    const losses = `${counted(json.underflowed, "value")} in ${counted(conversion.vanished.length, "tensor")} became 0, being too small for ${dtype}.`;
    return {
      status: EXIT.ok,
      json,
      lines: [
        `Wrote ${output}, ${byteSize(json.bytes)}: ${counted(floats, "tensor")} as ${dtype}${copies}.`,
        ...(json.underflowed > 0 ? [losses] : []),
        ...describeDecoding(checkpoint),
      ],
    };
  },
};
