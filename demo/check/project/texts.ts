// From a file's text to the editor's, and back.

import { applyEdits, modify } from "jsonc-parser";
import { hasCells, joinCells, splitCells } from "../cells.js";
import type { Change } from "./kept.js";

/** As Jupyter lays a notebook out. */
const formattingOptions = { tabSize: 1, insertSpaces: true };

/** The editor has one character for each line's end. */
export const withNewlines = (text: string): string => text.replace(/\r\n?/g, "\n");

/** A notebook's code cells. Undefined if it is no notebook, or has none. */
export function codeIn(json: string): string | undefined {
  try {
    const { cells }: { cells: { cell_type: string; source: string | string[] }[] } =
      JSON.parse(json);
    const code = cells.flatMap(({ cell_type, source }, index) =>
      cell_type === "code" ? { cell: index + 1, text: withNewlines([source].flat().join("")) } : [],
    );
    return joinCells(code) || undefined;
  } catch {
    return undefined;
  }
}

function withCells(json: string, { before, after }: Change): string {
  const old = splitCells(before);
  return splitCells(before, after).reduce((notebook, { cell, text }, i) => {
    if (text === old[i]?.text) return notebook;
    const lines = text.split(/(?<=\n)/).filter(Boolean);
    const path = ["cells", cell - 1, "source"];
    return applyEdits(notebook, modify(notebook, path, lines, { formattingOptions }));
  }, json);
}

/** It keeps the original's line endings, and a notebook's other cells and outputs. */
export function editedText(original: string, change: Change): string {
  if (hasCells(change.before) && /^\s*\{/.test(original)) return withCells(original, change);
  return change.after.replaceAll("\n", /\r\n?|\n/.exec(original)?.[0] ?? "\n");
}
