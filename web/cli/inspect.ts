import { asDType } from "tensorspec";
import { type Summary, summarizeChunks } from "tensorspec/testing";
import {
  CHECKPOINT_OPTIONS,
  Checkpoint,
  elementsOf,
  isReadable,
  type Listed,
  nameOf,
  storedBytesOf,
  totalOf,
  typeOf,
} from "./checkpoint.js";
import { type Command, EXIT } from "./command.js";
import { withProgress } from "./progress.js";
import { unlessRefused } from "./refusal.js";
import { type Line, styled, toJson } from "./terminal.js";
import { brief, byteSize, columns, counted, grouped, table } from "./words.js";

const LONGEST_VALUE = 100;
const LONGEST_LIST = 8;
const STATISTICS = ["min", "max", "mean", "std", "zeros", "nan", "infinite"] as const;

/** Null for a type that has none, such as complex numbers. Undefined for a tensor that is damaged. */
function summariesOf(checkpoint: Checkpoint): Promise<(Summary | null | undefined)[]> {
  const { tensors } = checkpoint.file;
  return withProgress(totalOf(tensors), async (advance) => {
    const summaries = [];
    for (const tensor of tensors) {
      const hasOne = isReadable(tensor) && !asDType(tensor.dtype ?? "float32").isComplex;
      const chunks = checkpoint.chunks(tensor, advance);
      summaries.push(hasOne ? await unlessRefused(summarizeChunks(chunks)) : null);
    }
    return summaries;
  });
}

function statisticsOf(summary: Summary | null): string[] {
  if (!summary) return STATISTICS.map(() => "-");
  const { min, max, mean, std, zeros, nan, infinite } = summary;
  return [...[min, max, mean, std].map(brief), ...[zeros, nan, infinite].map(grouped)];
}

function describeValue(value: unknown): string {
  if (Array.isArray(value) && value.length > LONGEST_LIST)
    return `(${counted(value.length, "item")})`;
  const text = typeof value === "object" ? toJson(value) : String(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function describeMetadata(metadata: Record<string, unknown>): Line[] {
  const rows = Object.entries(metadata).map(([key, value]) => [
    styled("cyan", key),
    describeValue(value),
  ]);
  return rows.length > 0 ? [...columns(rows), ""] : [];
}

export const inspect: Command = {
  operands: { usage: "PATH|URL", least: 1, most: 1 },
  summary: "List a checkpoint's tensors, totals and metadata",
  details: [
    "It reads safetensors, GGUF, npy and npz, from a file, a shard index, a folder or a URL.",
    "A quantized weight is listed once, with the size of its codes and scales together.",
  ],
  options: {
    stats: { help: "Also read every tensor, and summarize its values" },
    ...CHECKPOINT_OPTIONS,
  },

  async run({ operands: [path = ""], options }) {
    const checkpoint = await Checkpoint.open(path, options);
    const { format, metadata, tensors } = checkpoint.file;
    const summaries = options.stats ? await summariesOf(checkpoint) : undefined;
    const totals = {
      tensors: tensors.length,
      parameters: totalOf(tensors),
      bytes: totalOf(tensors, storedBytesOf),
    };
    const rowOf = (tensor: Listed, i: number) => [
      nameOf(tensor),
      isReadable(tensor) ? typeOf(tensor) : styled("red", `${typeOf(tensor)}, unreadable`),
      grouped(elementsOf(tensor)),
      byteSize(storedBytesOf(tensor)),
      ...(summaries ? statisticsOf(summaries[i] ?? null) : []),
    ];
    return {
      status: summaries?.includes(undefined) ? EXIT.refused : EXIT.ok,
      json: {
        format,
        metadata,
        tensors: tensors.map((tensor, i) => ({ ...tensor, stats: summaries?.[i] })),
        totals,
      },
      lines: [
        ...describeMetadata(metadata),
        ...table(
          ["name", "type", "parameters", "size", ...(summaries ? STATISTICS : [])],
          tensors.map(rowOf),
          2,
        ),
        "",
        `${format}: ${counted(totals.tensors, "tensor")}, ${counted(totals.parameters, "parameter")}, ${byteSize(totals.bytes)}`,
      ],
    };
  },
};
