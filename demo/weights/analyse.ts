import { asDType, cast, type DType, finfo, listDTypes, type Tensor } from "tensorspec";
import type { Analysis, Loss } from "./messages.js";

const BINS = 60;
const CHUNK = 2 ** 16;

/** The narrower formats, and the other of the two 16-bit floats. */
function targetsFor(source: DType): DType[] {
  const isNarrower = ({ bits }: DType) =>
    bits < source.bits || (bits === 16 && source.isFloating && source.bits === 16);
  return listDTypes()
    .filter((type) => !type.isRef && type !== source && isNarrower(type))
    .filter((type) => (type.isFloating ? Number(type.min) < 0 : type.isInteger && source.isInteger))
    .sort((a, b) => b.bits - a.bits);
}

/** The range that rounds to a finite value, for formats whose overflow leaves no other trace. */
function reachOf(dtype: DType): [number, number] {
  if (!dtype.isFloating) return [Number(dtype.min), Number(dtype.max)];
  const { max, eps } = finfo(dtype);
  const reach = max + (2 ** Math.floor(Math.log2(max)) * eps) / 2;
  return [-reach, reach];
}

function addLosses(loss: Loss, values: Float64Array): void {
  const [low, high] = reachOf(asDType(loss.dtype));
  const kept = cast(cast(values, loss.dtype), "float64", { from: loss.dtype, fromPacked: false });
  for (let i = 0; i < values.length; i++) {
    const [value, after] = [values[i] as number, kept[i] as number];
    if (!Number.isFinite(value)) continue;
    if (!Number.isFinite(after) || value < low || value > high) {
      loss.overflow++;
      continue;
    }
    if (after === 0 && value !== 0) loss.vanish++;
    loss.worstError = Math.max(loss.worstError, Math.abs(after - value));
  }
}

/** A complex tensor is analysed as its parts. `step` is awaited between chunks, and may throw. */
export async function analyse(
  { dtype, data }: Tensor,
  step: (fraction: number) => Promise<void>,
): Promise<Analysis> {
  const from = asDType(dtype).realDType;
  const chunkAt = (start: number) =>
    cast(data.subarray(start, start + CHUNK), "float64", { from, fromPacked: false });
  const losses = targetsFor(from).map(({ name }) => ({
    dtype: name,
    overflow: 0,
    vanish: 0,
    worstError: 0,
  }));
  let [min, max, notFinite] = [Infinity, -Infinity, 0];
  for (let start = 0; start < data.length; start += CHUNK) {
    for (const value of chunkAt(start)) {
      if (Number.isFinite(value)) [min, max] = [Math.min(min, value), Math.max(max, value)];
      else notFinite++;
    }
    await step((0.1 * start) / data.length);
  }

  const bins = new Array<number>(BINS).fill(0);
  for (let start = 0; start < data.length; start += CHUNK) {
    const values = chunkAt(start);
    for (const value of values) {
      // Halved first, so that the span of float64 doesn't overflow.
      const bin = Math.min(
        Math.floor(((value / 2 - min / 2) / (max / 2 - min / 2 || 1)) * BINS),
        BINS - 1,
      );
      if (Number.isFinite(value)) bins[bin] = (bins[bin] ?? 0) + 1;
    }
    for (const loss of losses) addLosses(loss, values);
    await step(0.1 + (0.9 * start) / data.length);
  }
  return { count: data.length, notFinite, min, max, bins, losses };
}
