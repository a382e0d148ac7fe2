// Four passes over a tensor: its range, its histogram, and what casts and quantizing would lose.

import { asDType, castTensor, finfo, type Tensor, TensorSpecError } from "tensorspec";
import type { TensorFile } from "tensorspec/files";
import { type HistogramOptions, type Summary, summarizeChunks } from "tensorspec/testing";
import { elementsOf, storedBytesOf } from "../../web/cli/shared/listed.js";
import { addLosses, noLosses } from "./casts.js";
import type { Analysis, Listed } from "./messages.js";
import type { Step } from "./pausing.js";
import { ErrorTally, recipesFor } from "./scaled.js";
import { rowLengthOf, Slabs } from "./slabs.js";

const BINS = 60;
const FIRST_VALUES = 6;
/** As a share of the time. */
const QUANTIZING_STARTS = 0.15;

/** Small integers get a bin each, or some bins would be empty for no reason. */
function binsFor({ min, max }: Summary, isInteger: boolean): HistogramOptions | undefined {
  if (min === null || max === null || min === max) return undefined;
  if (!isInteger) return { bins: BINS, range: [min, max] };
  const width = Math.ceil((max - min + 1) / BINS);
  const bins = Math.ceil((max - min + 1) / width);
  return { bins, range: [min - 0.5, min - 0.5 + bins * width] };
}

const peakOf = ({ min, max }: Summary): number => Math.max(-(min ?? 0), max ?? 0);

/** Quantizing starts from float32, so values beyond it would be measured as zeros or infinities. */
function fitsFloat32(summary: Summary): boolean {
  const peak = peakOf(summary);
  const { max, smallestNormal } = finfo("float32");
  return (
    summary.nan + summary.infinite === 0 && peak <= max && (peak === 0 || peak >= smallestNormal)
  );
}

function firstOf(chunk: Tensor): Analysis["first"] {
  const data = chunk.data.subarray(0, FIRST_VALUES);
  const head = { ...chunk, data, shape: [data.length] };
  return [...(asDType(chunk.dtype).bits === 64 ? data : castTensor(head, "float64").data)];
}

export async function* analyse(
  file: TensorFile,
  tensor: Listed,
  step: Step,
): AsyncGenerator<Analysis> {
  const dtype = asDType(tensor.dtype ?? "float32");
  // A complex tensor is analysed as its parts.
  const real = dtype.realDType;
  const elements = elementsOf(tensor);
  let first: Analysis["first"] = [];

  async function* pass(from: number, to: number): AsyncGenerator<Tensor & { start: number }> {
    for await (const { data, start } of file.chunks(tensor.name, { reuse: true })) {
      const chunk = { dtype: real.name, shape: [data.length], data } as Tensor;
      if (start === 0) first = firstOf(chunk);
      await step(from + ((to - from) * start) / elements);
      yield { ...chunk, start };
    }
  }

  let summary = await summarizeChunks(pass(0, 0.03));
  const bins = binsFor(summary, !real.isFloating);
  try {
    if (bins) summary = await summarizeChunks(pass(0.03, 0.08), bins);
  } catch (error) {
    // A range may be too narrow or too wide for float64 to divide.
    if (!(error instanceof TensorSpecError && error.code === "invalid-argument")) throw error;
  }
  yield { summary, first };
  if (summary.min === null) return;

  const casts = noLosses(real);
  const isScalable = dtype.isFloating && fitsFloat32(summary);
  const slabs = isScalable ? new Slabs(rowLengthOf(tensor.shape, elements), elements) : undefined;
  for await (const chunk of pass(0.08, slabs ? QUANTIZING_STARTS : 1)) {
    addLosses(casts, chunk);
    slabs?.survey(chunk);
  }
  yield { summary, first, casts };
  if (!slabs) return;

  const [peak, { rowLength }] = [peakOf(summary), slabs];
  const tallies = recipesFor(rowLength, peak)
    .filter(({ bits }) => bits < (8 * storedBytesOf(tensor)) / elements)
    .map((recipe) => new ErrorTally(recipe));
  let done = 0;
  for await (const slab of slabs.cut(file.chunks(tensor.name, { reuse: true }))) {
    for (const tally of tallies) tally.add(slab);
    done += slab.matrix.data.length;
    await step(QUANTIZING_STARTS + ((1 - QUANTIZING_STARTS) * done) / elements);
  }
  const losses = tallies.map((tally) => tally.loss(peak));
  yield { summary, first, casts, scaled: { losses, rowLength } };
}
