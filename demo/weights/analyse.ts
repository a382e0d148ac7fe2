// Three passes over a tensor: its range, its histogram, and what narrower formats would lose.

import { asDType, castTensor, finfo, type Tensor, TensorSpecError } from "tensorspec";
import type { TensorFile } from "tensorspec/files";
import { type HistogramOptions, type Summary, summarizeChunks } from "tensorspec/testing";
import { addLosses, noLosses } from "./casts.js";
import type { Analysis, Listed, ScaledLoss } from "./messages.js";
import { RowSample } from "./rows.js";
import { lossOf, recipesFor, rootMeanSquare } from "./scaled.js";

const BINS = 60;
const FIRST_VALUES = 6;

/** It is awaited between pieces of work, and throws to stop them. */
export type Step = (fraction: number) => Promise<void>;

/** Small integers get a bin each, or some bins would be empty for no reason. */
function binsFor({ min, max }: Summary, isInteger: boolean): HistogramOptions | undefined {
  if (min === null || max === null || min === max) return undefined;
  if (!isInteger) return { bins: BINS, range: [min, max] };
  const width = Math.ceil((max - min + 1) / BINS);
  const bins = Math.ceil((max - min + 1) / width);
  return { bins, range: [min - 0.5, min - 0.5 + bins * width] };
}

/** Quantizing starts from float32, so values beyond it would be measured as zeros or infinities. */
function fitsFloat32({ nan, infinite, min, max }: Summary): boolean {
  const reach = Math.max(-(min ?? 0), max ?? 0);
  const range = finfo("float32");
  return (
    nan + infinite === 0 && reach <= range.max && (reach === 0 || reach >= range.smallestNormal)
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
  const elements = tensor.shape.reduce((a, b) => a * b, 1);
  let first: Analysis["first"] = [];

  async function* pass(from: number, to: number): AsyncGenerator<Tensor & { start: number }> {
    for await (const { data, start } of file.chunks(tensor.name)) {
      const chunk = { dtype: real.name, shape: [data.length], data } as Tensor;
      if (start === 0) first = firstOf(chunk);
      await step(from + ((to - from) * start) / elements);
      yield { ...chunk, start };
    }
  }

  let summary = await summarizeChunks(pass(0, 0.15));
  const bins = binsFor(summary, !real.isFloating);
  try {
    if (bins) summary = await summarizeChunks(pass(0.15, 0.35), bins);
  } catch (error) {
    // A range may be too narrow or too wide for float64 to divide.
    if (!(error instanceof TensorSpecError && error.code === "invalid-argument")) throw error;
  }
  yield { summary, first };
  if (summary.min === null) return;

  const casts = noLosses(real);
  const isScalable = dtype.isFloating && fitsFloat32(summary);
  const sample = isScalable ? new RowSample(tensor.shape, elements) : undefined;
  for await (const chunk of pass(0.35, 0.8)) {
    addLosses(casts, chunk);
    sample?.add(chunk, chunk.start);
  }
  yield { summary, first, casts };
  if (!sample) return;

  const { matrix, rowLength } = sample;
  const recipes = recipesFor(rowLength).filter(
    ({ bits }) => bits < (8 * (tensor.quantization ?? tensor).byteLength) / elements,
  );
  const size = rootMeanSquare(matrix);
  const losses: ScaledLoss[] = [];
  for (const recipe of recipes) {
    await step(0.8 + (0.2 * losses.length) / recipes.length);
    losses.push(lossOf(recipe, matrix, size));
  }
  yield { summary, first, casts, scaled: { losses, sampled: matrix.data.length, rowLength } };
}
