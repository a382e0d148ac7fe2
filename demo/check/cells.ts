// A notebook as one text for the editor: each code cell, under a line that gives its number.

import type { Text } from "@codemirror/state";

export interface Cell {
  readonly cell: number;
  readonly text: string;
}

const MARKER = /^# ── Cell (\d+) ──$/;
const MARKERS = new RegExp(MARKER, "gm");

export const hasCells = (text: string): boolean => MARKER.test(text.split("\n", 1)[0] ?? "");

/** A cell's own line that looks like a marker loses that look, but keeps its length. */
export const joinCells = (cells: readonly Cell[]): string =>
  cells
    .map(({ cell, text }) => `# ── Cell ${cell} ──\n${text.replace(MARKERS, "# -- Cell $1 --")}`)
    .join("\n");

/**
 * The cells of `original`, as `edited` has them. If a marker is deleted, its cell's code joins the
 * cell before. If the first is, the first cell starts at the top.
 */
export function splitCells(original: string, edited = original): (Cell & { offset: number })[] {
  const markersIn = (text: string) =>
    Array.from(text.matchAll(MARKERS), ({ 0: line, 1: cell, index }) => ({
      cell: Number(cell),
      start: index,
      offset: Math.min(index + line.length + 1, text.length),
    }));
  const cells = markersIn(original).map(({ cell }) => cell);
  const found = markersIn(edited);
  const first = { cell: cells[0] ?? 0, start: 0, offset: 0 };
  const kept = [found.find(({ cell, start }) => cell === first.cell && start === 0) ?? first];
  for (const marker of found)
    if (cells.includes(marker.cell) && marker.cell > (kept.at(-1)?.cell ?? 0)) kept.push(marker);
  return cells.map((cell) => {
    const index = kept.findIndex((marker) => marker.cell === cell);
    const { offset = edited.length } = kept[index] ?? {};
    const end = kept[index + 1] ? Math.max((kept[index + 1]?.start ?? 0) - 1, 0) : undefined;
    return { cell, offset, text: edited.slice(offset, end) };
  });
}

/** As findings count it. A marker has none. */
export function lineInCell(doc: Text, line: number): string {
  // The gutter asks for a line past the end, to measure its own width.
  if (line > doc.lines) return String(line);
  let marker = line;
  while (marker > 0 && !MARKER.test(doc.line(marker).text)) marker--;
  return marker === line ? "" : String(line - marker);
}
