import { asDType, formatSpec } from "tensorspec";
import type { TensorFile } from "tensorspec/files";
import type { Summary } from "tensorspec/testing";
import { CHECKPOINT_OPTIONS, Checkpoint } from "./checkpoint.js";
import { type Command, EXIT } from "./command.js";
import { THREADS_OPTION, withReaders } from "./readers/readers.js";
import { unlessRefused } from "./refusal.js";
import { FILTER_OPTIONS, Selection } from "./selection.js";
import { toJson } from "./shared/json.js";
import {
  elementsOf,
  isReadable,
  type Listed,
  nameOf,
  storedBytesOf,
  totalOf,
  typeOf,
} from "./shared/listed.js";
import { brief, byteSize, counted, grouped } from "./shared/words.js";
import { columns, table } from "./tables.js";
import { type Line, styled } from "./terminal.js";
import { readThreads } from "./threads.js";

const LONGEST_VALUE = 100;
const LONGEST_LIST = 8;
const MOST_KEYS = 100;
const STATISTICS = ["min", "max", "mean", "std", "zeros", "nan", "infinite"] as const;

/** Null for a type that has none, such as complex numbers. Undefined for a tensor that is damaged. */
function summariesOf(
  checkpoint: Checkpoint,
  threads: number,
): Promise<(Summary | null | undefined)[]> {
  const { tensors } = checkpoint;
  const hasOne = (tensor: Listed) =>
    isReadable(tensor) && !asDType(tensor.dtype ?? "float32").isComplex;
  return withReaders([checkpoint], { tensors, threads }, (readers) =>
    Promise.all(
      tensors.map((a) => (hasOne(a) ? unlessRefused(readers.run({ kind: "summarize", a })) : null)),
    ),
  );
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

function describeHeader({ metadata, inputs = [], outputs = [] }: TensorFile): Line[] {
  const entries = Object.entries(metadata);
  const rows = entries
    .slice(0, MOST_KEYS)
    .map(([key, value]) => [styled("cyan", key), describeValue(value)]);
  const more = entries.length - rows.length;
  const ports = Object.entries({ input: inputs, output: outputs }).flatMap(([kind, list]) =>
    list.map((port) => [styled("cyan", kind), port.name, formatSpec(port)]),
  );
  return [
    [...columns(rows), ...(more > 0 ? [`and ${grouped(more)} more, which --json lists`] : [])],
    columns(ports),
  ].flatMap((lines) => (lines.length > 0 ? [...lines, ""] : []));
}

export const inspect: Command = {
  operands: { usage: "PATH|URL", least: 1, most: 1 },
  summary: "List a checkpoint's tensors, totals and metadata",
  details: [
    "It reads safetensors, GGUF, npy, npz, and the models of PyTorch, ONNX, TensorFlow.js and Keras,",
    "from a file, a shard index, a folder or a URL. Nothing in a file is run.",
    "A quantized weight is listed once, with the size of its codes and scales together.",
  ],
  options: {
    stats: { help: "Also read every tensor, and summarize its values" },
    ...THREADS_OPTION,
    ...FILTER_OPTIONS,
    ...CHECKPOINT_OPTIONS,
  },

  async run({ operands: [path = ""], options, lists }) {
    const [selection, threads] = [new Selection(lists), readThreads(options)];
    const checkpoint = (await Checkpoint.open(path, options)).narrowed(selection);
    selection.requireAllUsed();
    const { file, tensors } = checkpoint;
    const { format, metadata, inputs, outputs } = file;
    const summaries = options.stats ? await summariesOf(checkpoint, threads) : undefined;
    const totals = {
      tensors: tensors.length,
      parameters: totalOf(tensors),
      bytes: totalOf(tensors, storedBytesOf),
    };
    const isWhole = tensors.length === file.tensors.length;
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
        inputs,
        outputs,
        tensors: tensors.map((tensor, i) => ({ ...tensor, stats: summaries?.[i] })),
        totals,
      },
      lines: [
        ...describeHeader(file),
        ...table(
          ["name", "type", "parameters", "size", ...(summaries ? STATISTICS : [])],
          tensors.map(rowOf),
          2,
        ),
        "",
        `${format}: ${isWhole ? "" : `${grouped(totals.tensors)} of `}${counted(file.tensors.length, "tensor")}, ${counted(totals.parameters, "parameter")}, ${byteSize(totals.bytes)}`,
      ],
    };
  },
};
