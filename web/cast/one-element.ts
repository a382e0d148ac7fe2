// Reads a single element, for a message or a report.

import { resolveDType } from "../dtype/dtype.js";
import { converted } from "./convert.js";
import { type Elements, elementsIn, plainStorage } from "./storage.js";

/** One element's value, exactly. A complex number has two parts. */
export function partsAt({ storage, region }: Elements, index: number): (number | bigint)[] {
  const { dtype } = storage;
  const first = index - (index % storage.elements);
  const isWide = dtype.isInteger && dtype.size === 8;
  const exact = isWide ? dtype : resolveDType(dtype.isComplex ? "complex128" : "float64");
  const values = converted(
    elementsIn(region, storage, first, index - first + 1),
    plainStorage(exact),
  );
  return [...values.slice(dtype.isComplex ? -2 : -1)];
}

export function showElement(elements: Elements, index: number): string {
  const parts = partsAt(elements, index);
  return parts.length > 1 ? `(${parts.join(", ")})` : String(parts);
}
