import { TensorSpecError } from "../base/error.js";
import { readShape } from "./read.js";

/** The shape of some data, and its number of elements. */
export interface Extent {
  readonly shape: number[];
  readonly length: number;
}

/** A checked copy of a shape whose sizes must all be known. */
export function readExtent(value: unknown): Extent {
  const shape = readShape(value);
  const shown = () => (shape ? `[${shape.map((size) => size ?? "?").join(", ")}]` : "<unknown>");
  if (!shape?.every((size) => typeof size === "number")) {
    throw new TensorSpecError(
      "unknown-dimension",
      `Data needs every size, but the shape is ${shown()}.`,
    );
  }
  const length = shape.includes(0) ? 0 : shape.reduce((product, size) => product * size, 1);
  if (Number.isSafeInteger(length)) return { shape, length };
  throw new TensorSpecError(
    "limit-exceeded",
    `${shown()} has more elements than the limit of 2^53 - 1.`,
  );
}
