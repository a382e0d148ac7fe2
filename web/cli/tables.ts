// Rows of text, in columns that line up.

import { type Line, type Piece, styled, textOf } from "./terminal.js";

// One very long name should not push every other row's columns away.
const WIDEST_COLUMN = 100;

/** Columns of numbers, from `firstNumeric` on, are aligned to the right. */
export function columns(rows: readonly (readonly Piece[])[], firstNumeric = Infinity): Line[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, i) => {
      widths[i] = Math.min(Math.max(widths[i] ?? 0, textOf(cell).length), WIDEST_COLUMN);
    });
  }
  return rows.map((row) =>
    row.flatMap((cell, i) => {
      const padding = " ".repeat(Math.max((widths[i] ?? 0) - textOf(cell).length, 0));
      return i >= firstNumeric ? [padding, cell, "  "] : [cell, padding, "  "];
    }),
  );
}

export function table(
  head: readonly string[],
  rows: readonly (readonly Piece[])[],
  firstNumeric?: number,
): Line[] {
  return columns([head.map((title) => styled("bold", title)), ...rows], firstNumeric);
}
