// What a conversion did, in words.

import { holdsFloats } from "../listed.js";
import { byteSize, counted, grouped } from "../words.js";
import { type Conversion, type Planned, typeInFile } from "./plan.js";

export interface Done extends Conversion {
  readonly output: string;
  /** The size of the file that was written. */
  readonly bytes: number;
}

export const NOT_FOR_LLAMA_CPP =
  "llama.cpp can't run it, since that needs the model's architecture and tokenizer too.";

const WHY_SPARED = {
  vector: (count: number) => counted(count, "vector"),
  ragged: (count: number) => `${grouped(count)} whose rows are not whole blocks`,
  needed: (count: number) => `${grouped(count)} that llama.cpp needs so`,
};

export function figuresOf({ file, target, plan, vanished, output, bytes }: Done) {
  const isConverted = ({ tensor, type, spared }: Planned) =>
    target && !spared ? holdsFloats(tensor) : type !== typeInFile(tensor) || tensor.quantization;
  const converted = plan.filter(isConverted).length;
  return {
    output,
    dtype: target ?? null,
    converted,
    copied: plan.length - converted,
    dequantized: plan.filter(({ tensor }) => tensor.quantization).length,
    excluded: file.tensors.length - plan.length,
    underflowed: vanished.reduce((sum, count) => sum + count, 0),
    bytes,
  };
}

function describeSpared({ plan }: Conversion): string[] {
  const reasons = Object.entries(WHY_SPARED).flatMap(([reason, describe]) => {
    const count = plan.filter(({ spared }) => spared === reason).length;
    return count > 0 ? describe(count) : [];
  });
  const areFloats = plan.every(({ tensor, spared }) => !spared || tensor.dtype);
  return reasons.length > 0
    ? [`These stay ${areFloats ? "floats" : "as they were"}: ${reasons.join(", and ")}.`]
    : [];
}

function describeDecoding({ file, plan, container }: Conversion): string[] {
  const schemes = plan.flatMap(({ tensor }) => tensor.quantization?.scheme ?? []);
  if (schemes.length === 0) return [];
  const decoded = `Decoded ${counted(schemes.length, "weight")} from ${[...new Set(schemes)].join(" and ")}.`;
  const advice = "To load it, give it a copy of config.json without the quantization settings.";
  const isLoadable = container === "safetensors" && ["safetensors", "torch"].includes(file.format);
  return file.config && isLoadable ? [decoded, advice] : [decoded];
}

export function describe(done: Done): string[] {
  const { output, bytes, converted, copied, excluded, underflowed } = figuresOf(done);
  const { file, container, target, vanished } = done;
  const what =
    converted === 0 && !target
      ? `${counted(copied, "tensor")}, with no change of dtype`
      : `${counted(converted, "tensor")} as ${target ?? "float32"}${copied > 0 ? `, and ${grouped(copied)} copied` : ""}`;
  const lines = [`Wrote ${output}, ${byteSize(bytes)}: ${what}.`, ...describeSpared(done)];
  if (excluded > 0) lines.push(`Left out ${counted(excluded, "tensor")}.`);
  if (underflowed > 0)
    lines.push(
      `${counted(underflowed, "value")} in ${counted(vanished.length, "tensor")} became 0, being too small for ${target}.`,
    );
  if (container === "gguf" && file.format !== "gguf")
    lines.push(`It holds only tensors, for openTensors. ${NOT_FOR_LLAMA_CPP}`);
  return [...lines, ...describeDecoding(done)];
}
