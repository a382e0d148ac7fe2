// A project's result, with its spans counted in the texts that the editor shows.

import { bisectLeft, group } from "d3-array";
import type { Span } from "tensorspec/check";
import type { ProjectResult } from "tensorspec/project";
import { joinCells, splitCells } from "../cells.js";
import type { Edits } from "./kept.js";
import { withNewlines } from "./texts.js";

export interface Report {
  readonly files: ProjectResult["files"];
  /** Of each file that was checked, by path. */
  readonly texts: ReadonlyMap<string, string>;
}

type Sources = ProjectResult["sources"];
/** From an offset in a file or a cell as it was checked, to one in the editor. */
type Move = (offset: number) => number;

function moveFor(text: string, start: number): Move {
  const returns = Array.from(text.matchAll(/\r\n/g), ({ index }) => index);
  return (offset) => start + offset - bisectLeft(returns, offset);
}

function textOf(parts: Sources): string {
  const cells = parts.map(({ cell = 0, text }) => ({ cell, text: withNewlines(text) }));
  return cells[0]?.cell === 0 ? cells[0].text : joinCells(cells);
}

function forEachSpan(value: unknown, use: (span: Span) => void): void {
  if (typeof value !== "object" || value === null) return;
  if ("column" in value) use(value as Span);
  else for (const part of Object.values(value)) forEachSpan(part, use);
}

export function reportOf({ files, sources }: ProjectResult, edits: Edits): Report {
  const texts = new Map<string, string>();
  const moves = new Map<string, Move>();
  for (const [file, parts] of group(sources, ({ file }) => file)) {
    const edit = edits.get(file);
    const text = edit?.after ?? textOf(parts);
    const cells = parts[0]?.cell ? splitCells(edit?.before ?? text, text) : [];
    texts.set(file, text);
    for (const [i, part] of parts.entries())
      moves.set(`${part.cell}:${file}`, moveFor(part.text, cells[i]?.offset ?? 0));
  }
  forEachSpan(files, (span) => {
    const move = moves.get(`${span.cell}:${span.file}`);
    if (move) Object.assign(span, { start: move(span.start), end: move(span.end) });
  });
  return { files, texts };
}
