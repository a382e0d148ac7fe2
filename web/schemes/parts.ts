// Finding a weight's parts by name, and refusing those that don't belong together.

import { TensorSpecError } from "../base/error.js";
import { resolveDType } from "../dtype/dtype.js";
import type { Part } from "./types.js";

export const lengthOf = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

export const widthOf = (shape: readonly number[]): number => shape.at(-1) ?? 1;

export const withWidth = (shape: readonly number[], width: number): number[] => [
  ...shape.slice(0, -1),
  width,
];

/** "fc." and "weight", for "fc.weight". */
export function splitName(name: string): [module: string, last: string] {
  const cut = Math.max(name.lastIndexOf("."), name.lastIndexOf("/")) + 1;
  return [name.slice(0, cut), name.slice(cut)];
}

export const holdsFloats = ({ dtype }: Part): boolean =>
  dtype !== null && resolveDType(dtype).isFloating;

export const isNarrowFloat = ({ dtype }: Part): boolean =>
  dtype !== null && resolveDType(dtype).isFloating && resolveDType(dtype).bits < 16;

/** Packed codes may fill 32-bit integers. Those of 64 bits are only ever ids and counts. */
export function mayBeCodes(part: Part): boolean {
  const type = part.dtype && resolveDType(part.dtype);
  return part.shape.length > 0 && (isNarrowFloat(part) || (!!type?.isInteger && type.bits < 64));
}

export const describe = ({ name, dtype, blockFormat, shape }: Part): string =>
  `${name}, which is ${dtype ?? blockFormat}[${shape.join(", ")}]`;

/** `reason` goes on from "Tensor x". */
export function unsure(
  { name }: Pick<Part, "name">,
  reason: string,
  help?: string,
): TensorSpecError {
  return new TensorSpecError("unsupported-dtype", `Tensor ${name} ${reason}.`, help);
}

export function needsConfig(codes: Part, doubt: string): TensorSpecError {
  const help = "Keep the model's config.json with its weights.";
  return unsure(codes, `has separate scales, and no config.json says ${doubt}`, help);
}

export function misfit(codes: Part, other: Part): TensorSpecError {
  return unsure(codes, `has separate scales in a layout that we don't know: ${describe(other)}`);
}

export function requireShape(codes: Part, part: Part, shape: readonly number[]): void {
  if (String(part.shape) !== String(shape)) throw misfit(codes, part);
}
