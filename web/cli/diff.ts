import { formatShape } from "tensorspec";
import type { Comparison, Worst } from "tensorspec/testing";
import {
  CHECKPOINT_OPTIONS,
  Checkpoint,
  type Listed,
  nameOf,
  totalOf,
  typeOf,
} from "./checkpoint.js";
import { type Call, type Command, EXIT } from "./command.js";
import { type Bounds, compareValues } from "./comparison.js";
import { type Advance, withProgress } from "./progress.js";
import { about, Refusal, unlessRefused } from "./refusal.js";
import { type Piece, styled } from "./terminal.js";
import { brief, columns, counted, grouped } from "./words.js";

type Pair = readonly [a: Listed | undefined, b: Listed | undefined];

interface Finding {
  name: string;
  verdict: "close" | "only-in-a" | "only-in-b" | "shape" | "values" | "unreadable";
  a: Listed | undefined;
  b: Listed | undefined;
  comparison?: Comparison;
  /** Whether every value is equal, and not only close. */
  identical?: boolean;
}

function readBound(options: Call["options"], name: string): number | undefined {
  const text = options[name];
  if (typeof text !== "string") return undefined;
  const bound = Number(text);
  if (text.trim() !== "" && bound >= 0 && bound < Infinity) return bound;
  throw new Refusal(`--${name} takes a number of 0 or more, such as 1e-3, not "${text}".`);
}

function pairsOf(a: readonly Listed[], b: readonly Listed[]): Pair[] {
  // An npy's tensor has no name, so it goes with the other file's only one.
  if (a.length === 1 && b.length === 1 && (a[0]?.name === "" || b[0]?.name === ""))
    return [[a[0], b[0]]];
  const [inA, inB] = [a, b].map(
    (tensors) => new Map(tensors.map((tensor) => [tensor.name, tensor])),
  );
  return Array.from(new Set([...a, ...b].map(({ name }) => name)), (name) => [
    inA?.get(name),
    inB?.get(name),
  ]);
}

/** Chunks count as one vector, so their worst place has a single index. */
function placed(worst: Worst | null, shape: readonly number[]): Worst | null {
  const [flat = 0] = worst?.index ?? [];
  const strideOf = (axis: number) => shape.slice(axis + 1).reduce((x, y) => x * y, 1);
  return (
    worst && {
      ...worst,
      index: shape.map((size, axis) => Math.floor(flat / strideOf(axis)) % size),
    }
  );
}

/** GGUF pads every shape to four axes, so there [1, 256] is [256]. */
function isOneShape(a: Listed, b: Listed, both: readonly Checkpoint[]): boolean {
  const isPadded = both.some(({ file }) => file.format === "gguf");
  const textOf = ({ shape }: Listed) =>
    isPadded ? `${shape},`.replace(/^(1?,)+/, "") : `${shape}`;
  return textOf(a) === textOf(b);
}

async function judge(
  both: readonly [Checkpoint, Checkpoint],
  [a, b]: Pair,
  bounds: Bounds,
  advance: Advance,
): Promise<Finding> {
  const name = a?.name || b?.name || "";
  if (!a || !b) return { name, verdict: a ? "only-in-a" : "only-in-b", a, b };
  if (!isOneShape(a, b, both)) return { name, verdict: "shape", a, b };
  const sides = [
    { checkpoint: both[0], tensor: a },
    { checkpoint: both[1], tensor: b },
  ] as const;
  const found = await unlessRefused(
    about(`Tensor ${nameOf(a)}`, () => compareValues(...sides, bounds, advance)),
  );
  if (!found) return { name, verdict: "unreadable", a, b };
  const comparison = {
    ...found,
    worstAbsolute: placed(found.worstAbsolute, a.shape),
    worstRelative: placed(found.worstRelative, a.shape),
  };
  const identical = found.worstAbsolute === null;
  return { name, verdict: found.ok ? "close" : "values", a, b, comparison, identical };
}

function describeAgreement(findings: readonly Finding[]): string {
  const all = counted(findings.length, "tensor");
  const inexact = findings.filter(({ identical }) => !identical).length;
  if (inexact === 0) return `Identical values in ${all}.`;
  const exact = findings.length - inexact;
  const rest = exact > 0 ? `, and identical in ${grouped(exact)} of them` : "";
  return `Values within tolerance in ${all}${rest}.`;
}

function describe({ verdict, a, b, comparison }: Finding, paths: readonly string[]): Piece[] {
  const tensor = (a ?? b) as Listed;
  const row = (words: string) => [styled("red", nameOf(tensor)), words];
  if (!a || !b) return row(`only in ${paths[a ? 0 : 1]}, as ${typeOf(tensor)}`);
  if (verdict === "unreadable") return row("could not be compared");
  if (!comparison?.worstAbsolute)
    return row(`the shape is ${formatShape(a.shape)} against ${formatShape(b.shape)}`);
  const { mismatches, count } = comparison;
  const { error, index, actual, expected } = comparison.worstAbsolute;
  const part = [a, b].some(({ dtype }) => dtype?.startsWith("complex"))
    ? ", in the real or the imaginary part"
    : "";
  return row(
    `${grouped(mismatches)} of ${counted(count, "value")} ${mismatches === 1 ? "differs" : "differ"}, by up to ${brief(error)} at [${index.join(", ")}]: ${actual} against ${expected}${part}`,
  );
}

export const diff: Command = {
  operands: { usage: "A B", least: 2, most: 2 },
  summary: "Compare two checkpoints' names, shapes and values",
  details: [
    "Their formats and dtypes may differ. Values are close if |a - b| <= atol + rtol * |b|, and NaN",
    "matches NaN. By default the tolerance is PyTorch's, for the coarser of the two dtypes, but atol is",
    "at most rtol times b's root mean square. If you give only one bound, the other is 0.",
    "Quantized weights are compared as the values that they stand for. Metadata is not compared.",
  ],
  options: {
    rtol: { value: "N", help: "The relative tolerance" },
    atol: { value: "N", help: "The absolute tolerance" },
    ...CHECKPOINT_OPTIONS,
  },

  async run({ operands: [pathA = "", pathB = ""], options }) {
    const bounds = { rtol: readBound(options, "rtol"), atol: readBound(options, "atol") };
    const both = [
      await Checkpoint.open(pathA, options),
      await Checkpoint.open(pathB, options),
    ] as const;
    const pairs = pairsOf(both[0].file.tensors, both[1].file.tensors);
    const shared = pairs.filter(([a, b]) => a && b) as [Listed, Listed][];
    const findings: Finding[] = [];
    await withProgress(totalOf(shared.map(([a]) => a)), async (advance) => {
      for (const pair of pairs) findings.push(await judge(both, pair, bounds, advance));
    });
    const differences = findings.filter(({ verdict }) => verdict !== "close");
    const ok = differences.length === 0;
    const isWhole = findings.every(({ verdict }) => verdict !== "unreadable");
    const all = counted(findings.length, "tensor");
    const paths = both.map(({ path }) => path);
    return {
      status: isWhole ? (ok ? EXIT.ok : EXIT.findings) : EXIT.refused,
      json: { ok, tensors: findings },
      lines: [
        ...columns(differences.map((finding) => describe(finding, paths))),
        ok
          ? styled("green", describeAgreement(findings))
          : styled("bold", `Differences in ${grouped(differences.length)} of ${all}.`),
      ],
    };
  },
};
