// What one pair of tensors comes to.

import type { Comparison, Worst } from "tensorspec/testing";
import type { Checkpoint, Listed } from "../checkpoint.js";
import type { Readers } from "../readers/readers.js";
import { unlessRefused } from "../refusal.js";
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

export async function judge(
  both: readonly [Checkpoint, Checkpoint],
  [a, b]: Pair,
  bounds: Bounds,
  readers: Readers,
): Promise<Finding> {
  const name = a?.name || b?.name || "";
  if (!a || !b) return { name, verdict: a ? "only-in-a" : "only-in-b", a, b };
  if (!isOneShape(a, b, both)) return { name, verdict: "shape", a, b };
  const found = await unlessRefused(readers.run({ kind: "compare", a, b, bounds }));
  if (!found) return { name, verdict: "unreadable", a, b };
  const comparison = {
    ...found,
    worstAbsolute: placed(found.worstAbsolute, a.shape),
    worstRelative: placed(found.worstRelative, a.shape),
  };
  const identical = found.worstAbsolute === null;
  return { name, verdict: found.ok ? "close" : "values", a, b, comparison, identical };
}
