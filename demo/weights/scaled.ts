// Quantizes a tensor as each format is used in practice, and measures the error.

import { type DTypeName, finfo, TensorSpecError } from "tensorspec";
import {
  chooseScaling,
  decodeBlocks,
  dequantize,
  encodeBlocks,
  listBlockFormats,
  quantize,
  type Scaling,
} from "tensorspec/quant";
import type { ScaledLoss } from "./messages.js";
import type { Matrix, Slab } from "./slabs.js";

/** Rounding costs at most half the largest magnitude, as it does in a ternary format. */
const MOST_ROUNDING = 0.6;

interface Recipe {
  format: string;
  bits: number;
  roundTrip(slab: Slab): Matrix;
}

const through = (matrix: Matrix, dtype: DTypeName, scaling: Scaling): Matrix =>
  dequantize(quantize(matrix, dtype, scaling), scaling);

/** It gets the same scale as any values whose largest magnitude this is. */
const standingFor = (peak: number): Matrix => ({
  dtype: "float32",
  shape: [1, 1],
  data: Float32Array.of(peak),
});

/** A float8 scale for 16 weights, and one float32 scale for all of a tensor's scales. */
function nvfp4(matrix: Matrix, peak: number): Matrix {
  const { max, smallestSubnormal } = finfo("float8_e4m3fn");
  const outer = Number(chooseScaling(standingFor(peak), "float4_e2m1fn").scale.data[0]) / max;
  const inner = chooseScaling(matrix, "float4_e2m1fn", { block: [16] }).scale as Matrix;
  const scale = through(inner, "float8_e4m3fn", { scale: outer });
  scale.data = scale.data.map((each) => each || outer * smallestSubnormal);
  return through(matrix, "float4_e2m1fn", { scale, block: [16] });
}

/** GGUF's formats need rows of whole blocks. `peak` is the tensor's largest magnitude. */
export function recipesFor(rowLength: number, peak: number): Recipe[] {
  const scaleBits = (bits: number, block: number) =>
    (bits * Math.ceil(rowLength / block)) / rowLength;
  const byRow = (format: string, dtype: DTypeName): Recipe => ({
    format,
    bits: 8 + 32 / rowLength,
    roundTrip({ matrix, rowPeak }) {
      const rows = rowPeak === undefined ? matrix : standingFor(rowPeak);
      return through(matrix, dtype, chooseScaling(rows, dtype, { axis: 0 }));
    },
  });
  const microscaled = { block: [32], scaleDType: "float8_e8m0fnu" } as const;
  const blocks = listBlockFormats()
    .filter(({ canEncode, blockElements }) => canEncode && rowLength % blockElements === 0)
    .map(
      ({ name, blockBytes, blockElements }): Recipe => ({
        format: `GGUF ${name}`,
        bits: (8 * blockBytes) / blockElements,
        roundTrip: ({ matrix }) => ({
          ...matrix,
          data: decodeBlocks(encodeBlocks(matrix.data, name), name),
        }),
      }),
    );
  return [
    byRow("int8, scaled by row", "int8"),
    byRow("float8, scaled by row", "float8_e4m3fn"),
    {
      format: "NVFP4",
      bits: 4 + scaleBits(8, 16),
      roundTrip: ({ matrix }: Slab) => nvfp4(matrix, peak),
    },
    {
      format: "MXFP4",
      bits: 4 + scaleBits(8, 32),
      roundTrip: ({ matrix }: Slab) =>
        through(matrix, "float4_e2m1fn", chooseScaling(matrix, "float4_e2m1fn", microscaled)),
    },
    ...blocks,
  ].sort((a, b) => b.bits - a.bits);
}

/** Adds up one format's errors over a tensor's slabs. */
export class ErrorTally {
  private squaredWeights = 0;
  private squaredErrors = 0;
  private worstError = 0;

  constructor(private readonly recipe: Recipe) {}

  add(slab: Slab): void {
    if (!Number.isFinite(this.worstError)) return;
    try {
      this.compare(this.recipe.roundTrip(slab).data, slab.matrix.data);
    } catch (error) {
      if (!(error instanceof TensorSpecError)) throw error;
      this.worstError = Number.NaN;
    }
  }

  /** compareTensors finds more than we need, and would take a third of the whole time. */
  private compare(kept: Float32Array, weights: Float32Array): void {
    let { squaredWeights, squaredErrors, worstError } = this;
    for (let i = 0; i < weights.length; i++) {
      const weight = weights[i] as number;
      const error = Math.abs((kept[i] as number) - weight);
      squaredWeights += weight * weight;
      squaredErrors += error * error;
      worstError = Math.max(worstError, error);
    }
    Object.assign(this, { squaredWeights, squaredErrors, worstError });
  }

  loss(peak: number): ScaledLoss {
    const { recipe, squaredErrors, squaredWeights, worstError } = this;
    const { format, bits } = recipe;
    // Every format reaches 1, so that tells which end of its range the weights lie beyond.
    const misfit = peak > 1 ? "large" : "small";
    if (!Number.isFinite(worstError)) return { format, bits, misfit };
    const relative = squaredErrors && Math.sqrt(squaredErrors / squaredWeights);
    const errors = { relative, worst: worstError };
    return { format, bits, errors, ...(worstError > MOST_ROUNDING * peak && { misfit }) };
  }
}
