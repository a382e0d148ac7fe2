import { isCounts } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { readExtent } from "../shape/extent.js";
import { invalidFile } from "./invalid.js";

/** The number of elements in a shape from a file's header. */
export function lengthOfStored(shape: unknown, owner: string): number {
  if (!isCounts(shape))
    throw invalidFile(`The shape of ${owner} is not a list of whole numbers below 2^53.`);
  try {
    return readExtent(shape).length;
  } catch (error) {
    if (!(error instanceof TensorSpecError) || error.code !== "limit-exceeded") throw error;
    throw invalidFile(`The shape of ${owner} is too large. ${error.message}`);
  }
}
