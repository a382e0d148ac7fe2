// Text that holds both of the types to compare.

import { findFullTypes, formatFullType } from "tensorspec/graph";

export const isWarning = (text: string): boolean =>
  /Type inference failed|compatible input types|is neither/.test(text);

function typesIn(text: string): string[] {
  try {
    return findFullTypes(text).map(formatFullType);
  } catch {
    // It is half typed, which the comparison reports.
    return [];
  }
}

/**
 * The types that an edit brought, if there are two or more. A key can break one text proto into
 * what reads as two, so those count only if they came in one piece.
 */
export function typesBroughtBy({ data, target }: InputEvent): string[] | undefined {
  const { value } = target as HTMLTextAreaElement;
  return [data ?? "", isWarning(value) ? value : ""].map(typesIn).find(({ length }) => length > 1);
}
