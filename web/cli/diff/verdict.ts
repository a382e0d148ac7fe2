// What one pair of tensors comes to.

import type { Comparison } from "tensorspec/testing";
import type { Checkpoint } from "../checkpoint.js";
import type { Readers } from "../readers/readers.js";
import { unlessRefused } from "../refusal.js";
import type { Listed } from "../shared/listed.js";
import type { Bounds } from "./comparison.js";
import type { Pair } from "./pairs.js";

export interface Finding {
  name: string;
  verdict: "close" | "only-in-a" | "only-in-b" | "shape" | "values" | "unreadable";
  a: Listed | undefined;
  b: Listed | undefined;
  comparison?: Comparison;
  /** Whether every value is equal, and not only close. */
  identical?: boolean;
}

/** GGUF pads every shape to four axes, so there [1, 256] is [256]. */
function isOneShape(a: Listed, b: Listed, both: readonly Checkpoint[]): boolean {
  const isPadded = both.some(({ file }) => file.format === "gguf");
  const textOf = ({ shape }: Listed) =>
    isPadded ? `${shape},`.replace(/^(1?,)+/, "") : `${shape}`;
  return textOf(a) === textOf(b);
}

export async function judge(
  both: readonly [Checkpoint, Checkpoint],
  [a, b]: Pair,
  bounds: Bounds,
  readers: Readers,
): Promise<Finding> {
  const name = a?.name || b?.name || "";
  if (!a || !b) return { name, verdict: a ? "only-in-a" : "only-in-b", a, b };
  if (!isOneShape(a, b, both)) return { name, verdict: "shape", a, b };
  const comparison = await unlessRefused(readers.run({ kind: "compare", a, b, bounds }));
  if (!comparison) return { name, verdict: "unreadable", a, b };
  const identical = comparison.worstAbsolute === null;
  return { name, verdict: comparison.ok ? "close" : "values", a, b, comparison, identical };
}
