import { readArray, readObject, wrongArgument } from "../base/arguments.js";

/** How alike two tensors are, each taken as one vector. */
export interface Likeness {
  /** Euclidean, of each tensor and of their difference. NaNs and infinities that match are left out. */
  norms: { actual: number; expected: number; difference: number };
  /** The difference's norm over `expected`'s. */
  relativeError: number;
  /** The cosine similarity. Null if either tensor is all zeros, or their difference is not finite. */
  cosine: number | null;
}

/** `product` is the two vectors' dot product. */
export function likenessOf(norms: Likeness["norms"], product: number): Likeness {
  const cosine = product / norms.actual / norms.expected;
  return {
    norms,
    relativeError: norms.difference && norms.difference / norms.expected,
    // Rounding may take it just past 1.
    cosine: Number.isFinite(cosine + norms.difference) ? Math.max(-1, Math.min(cosine, 1)) : null,
  };
}

function readLikeness(value: unknown): Likeness {
  const { norms } = readObject(value, "A comparison");
  if (norms) return value as Likeness;
  throw wrongArgument("A comparison", "one that compareTensors or compareChunks gave", value);
}

/**
 * Of several comparisons, such as a whole model's, as if each side's tensors were one vector.
 *
 * @example
 * ```ts
 * overallLikeness([compareTensors([3], [3]), compareTensors([5], [4])]).relativeError; // 0.2
 * ```
 */
export function overallLikeness(comparisons: readonly Likeness[]): Likeness {
  const all = Array.from(readArray(comparisons, "The comparisons"), readLikeness);
  const sumOf = (term: (each: Likeness) => number) =>
    all.reduce((sum, each) => sum + term(each), 0);
  const normOf = (key: keyof Likeness["norms"]) => Math.sqrt(sumOf(({ norms }) => norms[key] ** 2));
  return likenessOf(
    { actual: normOf("actual"), expected: normOf("expected"), difference: normOf("difference") },
    sumOf(({ cosine, norms }) => (cosine ?? 0) * norms.actual * norms.expected),
  );
}
