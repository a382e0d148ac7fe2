import { readArray, readCount, readOptions, wrongArgument } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import type { Elements } from "../cast/storage.js";
import { STAGING_BYTES } from "../cast/tables.generated.js";
import type { TensorInput } from "../cast/types.js";
import { testingCore, testingStaging } from "../wasm/testing.js";
import { forEachChunk, giveReals, takeReals } from "./chunks.js";
import { type Comparable, readChunks, readComparable } from "./comparable.js";

/** With either field, a summary has a histogram, as NumPy would count it. */
export interface HistogramOptions {
  /** Defaults to 10. */
  bins?: number;
  /** Defaults to the least and the greatest finite values. */
  range?: readonly [number, number];
}

/** `min`, `max`, `mean` and `std` (the population's) are over the finite values; null if there is none. */
export interface Summary {
  count: number;
  nan: number;
  infinite: number;
  zeros: number;
  min: number | null;
  max: number | null;
  mean: number | null;
  std: number | null;
  histogram?: { edges: number[]; counts: number[] };
}

const MAX_BINS = STAGING_BYTES / 4;

class Totals {
  private count = 0;
  private nan = 0;
  private finite = 0;
  private zeros = 0;
  private min = Infinity;
  private max = -Infinity;
  private mean = 0;
  private std = 0;

  add(tensor: Elements): void {
    forEachChunk([tensor], (count) => {
      testingCore.ask(
        (core) => core.measureChunk(),
        testingCore.begin().add(tensor.storage.id).add(count),
      );
      const chunk = takeReals("nan", "finite", "zeros", "min", "max", "mean", "std");
      this.count += count;
      this.nan += chunk.nan;
      if (chunk.finite === 0) return;
      // Chan's way to join two variances, in steps that can't overflow.
      const total = this.finite + chunk.finite;
      const [ours, theirs] = [this.finite / total, chunk.finite / total];
      const halfGap = chunk.mean / 2 - this.mean / 2;
      const [a, b] = [Math.sqrt(ours), Math.sqrt(theirs)];
      const std = Math.hypot(a * this.std, b * chunk.std, 2 * a * b * halfGap);
      this.std = Math.min(std, Number.MAX_VALUE);
      this.mean = ours === 0 ? chunk.mean : this.mean + halfGap * theirs + halfGap * theirs;
      this.finite += chunk.finite;
      this.zeros += chunk.zeros;
      this.min = Math.min(this.min, chunk.min);
      this.max = Math.max(this.max, chunk.max);
    });
  }

  summary(): Summary {
    const { count, nan, finite, zeros, min, max, mean, std } = this;
    const counts = { count, nan, infinite: count - nan - finite, zeros };
    if (finite === 0) return { ...counts, min: null, max: null, mean: null, std: null };
    return { ...counts, min, max, mean, std };
  }
}

class Histogram {
  readonly edges: number[];
  readonly counts: number[];

  constructor(bins: number, [start, end]: readonly [number, number]) {
    const [low, high] = start === end ? [start - 0.5, end + 0.5] : [start, end];
    const width = (high - low) / bins;
    if (!(width > 0 && width < Infinity) || low + width === low || high - width === high)
      throw new TensorSpecError(
        "invalid-argument",
        `The range from ${start} to ${end} cannot be cut into ${bins} bins.`,
      );
    this.edges = [...Array.from({ length: bins }, (_, i) => low + i * width), high];
    this.counts = Array<number>(bins).fill(0);
  }

  add(tensor: Elements): void {
    const { edges, counts } = this;
    const found = new Uint32Array(counts.length);
    forEachChunk([tensor], (count) => {
      giveReals(edges[0] as number, edges.at(-1) as number);
      const message = testingCore.begin().add(counts.length).add(tensor.storage.id).add(count);
      testingCore.ask((core) => core.countChunk(), message);
      testingStaging.collect(found, 0, found.byteLength);
      found.forEach((each, bin) => {
        counts[bin] = (counts[bin] as number) + each;
      });
    });
  }
}

/** With no `bins`, there is no histogram. */
function readHistogramOptions(options: unknown): HistogramOptions {
  const given = readOptions(options, ["bins", "range"]);
  if (given.bins === undefined && given.range === undefined) return {};
  const bins = readCount(given.bins ?? 10, "bins");
  if (bins === 0) throw wrongArgument("bins", "1 or more", bins);
  if (bins > MAX_BINS)
    throw new TensorSpecError("limit-exceeded", `bins is over the limit of ${MAX_BINS}.`);
  const range = given.range === undefined ? undefined : readArray(given.range, "range");
  if (!range || (range.length === 2 && range.every(Number.isFinite)))
    return { bins, range: range as [number, number] };
  throw wrongArgument("range", "two finite numbers", given.range);
}

function readReal(value: unknown): Elements {
  const tensor = readComparable(value);
  const { isComplex, name } = tensor.storage.dtype;
  if (isComplex)
    throw new TensorSpecError("unsupported-dtype", `${name} has no order, so it has no summary.`);
  return tensor;
}

function summaryOf(totals: Totals, histogram?: Histogram): Summary {
  return { ...totals.summary(), ...(histogram && { histogram: { ...histogram } }) };
}

/**
 * Counts and statistics of a tensor's values, taken as float64.
 *
 * @example
 * ```ts
 * summarize([0, 4, NaN]); // { count: 3, nan: 1, infinite: 0, zeros: 1, min: 0, max: 4, mean: 2, std: 2 }
 * summarize([0, 1, 4], { bins: 2 }).histogram; // { edges: [0, 2, 4], counts: [2, 1] }
 * ```
 */
export function summarize(tensor: Comparable, options?: HistogramOptions): Summary {
  const { bins, range } = readHistogramOptions(options);
  const values = readReal(tensor);
  const totals = new Totals();
  totals.add(values);
  const { min, max } = totals.summary();
  const histogram = bins ? new Histogram(bins, range ?? [min ?? 0, max ?? 1]) : undefined;
  histogram?.add(values);
  return summaryOf(totals, histogram);
}

/** {@link summarize} for `file.chunks(name)`, in constant memory. Here a histogram needs its `range`. */
export async function summarizeChunks(
  chunks: AsyncIterable<TensorInput>,
  options?: HistogramOptions,
): Promise<Summary> {
  const { bins, range } = readHistogramOptions(options);
  if (bins && !range)
    throw new TensorSpecError(
      "invalid-argument",
      "A histogram of chunks needs its range, since each chunk is read only once.",
    );
  const totals = new Totals();
  const histogram = bins && range ? new Histogram(bins, range) : undefined;
  for await (const chunk of readChunks(chunks, "The chunks")) {
    const values = readReal(chunk);
    totals.add(values);
    histogram?.add(values);
  }
  return summaryOf(totals, histogram);
}
