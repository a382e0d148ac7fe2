import { readBoolean, readOptions } from "../base/arguments.js";
import { type Elements, plainStorage } from "../cast/storage.js";
import { readTensor } from "../cast/tensor.js";
import type { Tensor, TensorInput } from "../cast/types.js";
import { resolveDType } from "../dtype/dtype.js";
import type { DTypeLike } from "../dtype/types.js";
import { takeShape } from "../shape/codes.js";
import { readExtent } from "../shape/extent.js";
import { ABSENT } from "../tables.generated.js";
import { quantCore, quantStaging, scaleWindow } from "../wasm/quant.js";
import { forEachChunk, readFloatDType, requireFiniteChunk, requireReal } from "./floats.js";
import { describeTiling, finishChunk, readLayout, readTarget } from "./layout.js";
import { CHUNK_LENGTH } from "./tables.generated.js";
import type { Layout } from "./types.js";

/** The least and the greatest element for each scale, which start at 0. */
class Bounds {
  private readonly halves;
  private atHand = { start: 0, count: 0 };

  constructor(length: number) {
    const floats = plainStorage(resolveDType("float32"));
    this.halves = [floats.allocate(length), floats.allocate(length)] as const;
  }

  /** Collects the bounds that the core is holding, and stages this range in their place. */
  bring(start: number, count: number): void {
    for (const which of [0, 1] as const) {
      scaleWindow.collect(this.halves[which], 4 * this.atHand.start, 4 * this.atHand.count, which);
      scaleWindow.stage(this.halves[which], 4 * start, 4 * count, which);
    }
    this.atHand = { start, count };
  }

  takeIn(source: Elements): void {
    forEachChunk(source, (start, count) => {
      requireFiniteChunk(source, start, count);
      const message = () => quantCore.begin().add(start).add(count).add(source.storage.id);
      finishChunk(
        () => quantCore.ask((core) => core.boundChunk(), message()),
        (first, needed) => this.bring(first, needed),
      );
    });
  }
}

/**
 * A scaling that fits a tensor into `to`, for {@link quantize} and {@link dequantize}. With no `axis`
 * or `block`, there is one scale. Where every value is 0, the scale is 1.
 * - Symmetric, the default for signed and float targets: the largest magnitude over the target's
 *   maximum, with no zero point.
 * - Otherwise, for integers: the least and greatest values, widened to take in 0, map onto the
 *   target's range.
 * - With `scaleDType: "float8_e8m0fnu"`, OCP microscaling: 2^(floor(log2 max|x|) - the target's
 *   largest exponent).
 *
 * @throws {@link TensorSpecError} `invalid-argument` for a value that is not finite, with its index.
 * @example
 * ```ts
 * const values = { data: Float32Array.of(-10, 0, 500), shape: [3] };
 * const { scale, zeroPoint } = chooseScaling(values, "uint8");
 * [scale.data[0], zeroPoint?.data[0]]; // [2, 5]
 * ```
 */
export function chooseScaling(
  tensor: TensorInput,
  to: DTypeLike,
  options?: Layout & { symmetric?: boolean; scaleDType?: DTypeLike },
): Layout & { scale: Tensor; zeroPoint?: Tensor } {
  const fields = ["axis", "block", "symmetric", "scaleDType"] as const;
  const { axis, block, symmetric, scaleDType } = readOptions(options, fields);
  const layout = readLayout({ axis, block });
  const symmetry =
    symmetric === undefined ? ABSENT : Number(readBoolean(symmetric, "symmetric", false));
  const target = plainStorage(readTarget(to));
  const scaleStorage = plainStorage(readFloatDType(scaleDType, "scaleDType"));
  const source = readTensor(tensor);
  requireReal(source.storage.dtype, "The tensor");
  /** Says whether there are zero points. */
  const choose = (count: number) => {
    const message = quantCore.begin().add(target.dtype.id).add(scaleStorage.dtype.id);
    return quantCore.ask((core) => core.chooseScales(), message.add(symmetry).add(count)).flag();
  };
  const hasZeroPoints = choose(0);

  const started = quantCore.ask(
    (core) => core.startBounding(),
    describeTiling(source.shape, layout),
  );
  const { shape, length } = readExtent(takeShape(started));
  const bounds = new Bounds(length);
  bounds.takeIn(source);

  const scales = scaleStorage.allocate(length);
  const zeroPoints = hasZeroPoints && target.allocate(length);
  for (let start = 0; start < length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, length - start);
    bounds.bring(start, count);
    choose(count);
    quantStaging.collect(scales, scaleStorage.bytesFor(start), scaleStorage.bytesFor(count));
    if (zeroPoints)
      quantStaging.collect(zeroPoints, target.bytesFor(start), target.bytesFor(count), 0);
  }
  return {
    scale: { dtype: scaleStorage.dtype.name, shape, data: scales } as Tensor,
    ...(zeroPoints && {
      zeroPoint: { dtype: target.dtype.name, shape: [...shape], data: zeroPoints } as Tensor,
    }),
    ...layout,
  };
}
