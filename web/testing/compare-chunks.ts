// Compares two tensors that arrive in pieces, which need not be cut at the same places.

import { readOptions } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { elementsIn } from "../cast/storage.js";
import { unpacked } from "../cast/tensor.js";
import type { TensorInput } from "../cast/types.js";
import { readExtent } from "../shape/extent.js";
import { type Operand, readChunks, readComparable } from "./comparable.js";
import { type Comparison, comparisonOf, SUMS, type Tally, tally } from "./compare.js";
import { readRule, TOLERANCE_KEYS, type Tolerance } from "./tolerance.js";

const NOTHING: Tally = {
  count: 0,
  mismatches: 0,
  finite: 0,
  squaredErrors: 0,
  actualSquares: 0,
  expectedSquares: 0,
  products: 0,
  absolute: undefined,
  relative: undefined,
};

async function* piecesOf(chunks: AsyncIterable<unknown>): AsyncGenerator<Operand, undefined> {
  for await (const chunk of chunks) {
    const piece = unpacked(readComparable(chunk));
    if (piece.length > 0) yield piece;
  }
}

function part(piece: Operand, start: number, length: number): Operand {
  return { ...piece, ...elementsIn(piece.region, piece.storage, start, length) };
}

function joined(first: Tally, second: Tally): Tally {
  // A mismatch outranks any difference that is tolerated, and NaN any number. The first of equals stays.
  const worst = (kind: "absolute" | "relative") => {
    const [a, b] = [first[kind], second[kind]];
    const rank = Math.sign(second.mismatches) - Math.sign(first.mismatches);
    if (!b || rank < 0) return a;
    const isWorse = !a || rank > 0 || !(Number.isNaN(a.error) || b.error <= a.error);
    return isWorse ? { ...b, flat: first.count + b.flat } : a;
  };
  const sums = Object.fromEntries(SUMS.map((key) => [key, first[key] + second[key]]));
  return {
    ...first,
    ...sums,
    count: first.count + second.count,
    absolute: worst("absolute"),
    relative: worst("relative"),
  };
}

/**
 * {@link compareTensors} for two of `file.chunks(name)`, in constant memory. A worst place is
 * an index into `shape`. Without that, each side counts as one vector.
 *
 * @throws {@link TensorSpecError} `shape-mismatch` if one side ends before the other, or they do not fill `shape`.
 */
export async function compareChunks(
  actual: AsyncIterable<TensorInput>,
  expected: AsyncIterable<TensorInput>,
  options?: Tolerance & { shape?: readonly number[] },
): Promise<Comparison> {
  const { shape: given, ...tolerance } = readOptions(options, [...TOLERANCE_KEYS, "shape"]);
  const extent = given === undefined ? undefined : readExtent(given);
  const left = piecesOf(readChunks(actual, "The actual chunks"));
  const right = piecesOf(readChunks(expected, "The expected chunks"));
  const restOf = async (piece: Operand | undefined, used: number, source: typeof left) =>
    piece && used < piece.length
      ? part(piece, used, piece.length - used)
      : (await source.next()).value;
  let total = NOTHING;
  try {
    let [a, b] = [await restOf(undefined, 0, left), await restOf(undefined, 0, right)];
    while (a && b) {
      const length = Math.min(a.length, b.length);
      total = joined(
        total,
        tally(part(a, 0, length), part(b, 0, length), readRule(tolerance, a, b)),
      );
      [a, b] = [await restOf(a, length, left), await restOf(b, length, right)];
    }
    const { count } = total;
    const { shape, length } = extent ?? { shape: [count], length: count };
    if (!a && !b && count === length) return comparisonOf(total, shape);
    const problem =
      a || b
        ? `The ${a ? "expected" : "actual"} chunks end after ${count} elements, but the others go on.`
        : `The chunks have ${count} elements, but the shape [${shape.join(", ")}] has ${length}.`;
    throw new TensorSpecError("shape-mismatch", problem);
  } finally {
    await Promise.all([left.return(undefined), right.return(undefined)]);
  }
}
