// A Python file, or a notebook's code cells as one program.

import { readText } from "../../base/arguments.js";
import { codeIn } from "../../check/pasted.js";
import type { Span } from "../../check/types.js";
import { savedLike, textIn } from "./encoding.js";
import { pythonIn } from "./magics.js";
import { type Cells, codeCellsOf, isNotebook, withCells } from "./notebook.js";
import { type Replacement, replaced } from "./replace.js";

interface Part {
  readonly cell?: number;
  readonly text: string;
  /** Where it starts in the program's code. */
  readonly offset: number;
}

/** The index of the last of some rising offsets that is not past `offset`. */
function lastUpTo(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((offsets[middle] as number) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class Program {
  /** What the core is given. */
  readonly code: string;
  readonly parts: readonly Part[];
  readonly isNotebook: boolean;
  private readonly offsets: readonly number[];
  private readonly lineStarts = new Map<Part, number[]>();

  /** Throws if the content is not Python's text, or is too long. */
  constructor(
    readonly name: string,
    readonly content: Uint8Array | string,
  ) {
    const text = textIn(content, name);
    this.isNotebook = isNotebook(name, text);
    if (this.isNotebook) {
      let code = "";
      this.parts = Array.from(codeCellsOf(name, text), ([cell, source]) => {
        const offset = code.length;
        // The core has to know where a cell ends, since its last line is shown.
        code += `${pythonIn(readText(source, name), code)}# %%\n`;
        return { cell, text: source, offset };
      });
      this.code = readText(code, name);
    } else {
      this.parts = [{ text, offset: 0 }];
      this.code = codeIn(readText(text, name));
    }
    this.offsets = this.parts.map(({ offset }) => offset);
  }

  /** A span in a notebook's code, as one within its cell. */
  inCell(span: Span): Span {
    const part = this.parts[lastUpTo(this.offsets, span.start)];
    if (!part) return span;
    const { cell, text, offset } = part;
    const start = Math.min(span.start - offset, text.length);
    const end = Math.min(span.end - offset, text.length);
    const starts = this.lineStartsOf(part);
    const line = lastUpTo(starts, start);
    return { ...span, cell, start, end, line: line + 1, column: start - (starts[line] ?? 0) + 1 };
  }

  /** The line of `code` on which a span starts. In a notebook, the span counts within its cell. */
  lineInCode({ cell, start }: Span): number {
    const offset = this.parts.find((part) => part.cell === cell)?.offset ?? 0;
    return this.code.slice(0, offset + start).split(/\r\n?|\n/).length;
  }

  textOf(cell: number | undefined): string {
    return this.parts.find((part) => part.cell === cell)?.text ?? "";
  }

  /** The content with some text replaced. Undefined unless all the rest can stay as it is. */
  edited(edits: readonly (Replacement & { cell?: number })[]): Uint8Array | string | undefined {
    const editedText = (cell: number | undefined) =>
      replaced(
        this.textOf(cell),
        edits.filter((edit) => edit.cell === cell),
      );
    if (!this.isNotebook) return savedLike(this.content, editedText(undefined));
    const numbers = new Set(edits.flatMap(({ cell }) => cell ?? []));
    const cells: Cells = new Map(Array.from(numbers, (cell) => [cell, editedText(cell)]));
    const json = withCells(textIn(this.content, this.name), cells);
    // JSON may repeat a key, and readers differ on which one counts.
    const readBack = codeCellsOf(this.name, json);
    const isRight = this.parts.every(
      ({ cell = 0, text }) => readBack.get(cell) === (cells.get(cell) ?? text),
    );
    return isRight ? savedLike(this.content, json) : undefined;
  }

  private lineStartsOf(part: Part): number[] {
    const starts = this.lineStarts.get(part) ?? [
      0,
      ...Array.from(part.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ];
    this.lineStarts.set(part, starts);
    return starts;
  }
}
