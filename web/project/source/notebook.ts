// Reads and edits the code cells in a notebook's JSON.

import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { TensorSpecError } from "../../base/error.js";
import { type Replacement, replaced } from "./replace.js";

/** Cells count from 1, and Markdown cells count too. */
export type Cells = ReadonlyMap<number, string>;

interface Notebook {
  cells?: ({ cell_type?: unknown; source?: unknown } | null)[];
  metadata?: { kernelspec?: { language?: unknown }; language_info?: { name?: unknown } };
}

/** It is no fault of a project to hold one, so only naming it is refused. */
export class ForeignNotebook extends TensorSpecError {}

export const isNotebook = (name: string, text: string): boolean =>
  /\.ipynb$/i.test(name) || (/^\s*\{\s*"/.test(text) && /"(cells|nbformat)"\s*:/.test(text));

export function codeCellsOf(name: string, json: string): Cells {
  const refusal = (problem: string) => new TensorSpecError("invalid-file", name + problem);
  let notebook: Notebook | null;
  try {
    notebook = JSON.parse(json);
  } catch (error) {
    throw refusal(` is not a notebook, since it is not JSON: ${(error as Error).message}.`);
  }
  const { cells, metadata } = notebook ?? {};
  if (!Array.isArray(cells))
    throw refusal(" is not a notebook of version 4, since it has no list of cells.");
  const language = metadata?.kernelspec?.language ?? metadata?.language_info?.name;
  if (typeof language === "string" && !/python|^$/i.test(language))
    throw new ForeignNotebook("invalid-file", `${name} is a notebook in ${language}, not Python.`);
  return new Map(
    cells.flatMap((cell, index) => {
      if (cell?.cell_type !== "code") return [];
      const pieces = [cell.source].flat();
      if (pieces.some((piece) => typeof piece !== "string"))
        throw refusal(`: the source of cell ${index + 1} is not text.`);
      return [[index + 1, pieces.join("")] as const];
    }),
  );
}

/** A list of lines keeps its layout, and a line that stays keeps its escapes. */
function withSource(json: string, source: Node, text: string): Replacement {
  const endOf = (node: Node) => node.offset + node.length;
  const pieces = source.children ?? [];
  const [first, second] = pieces;
  if (!first) return { start: source.offset, end: endOf(source), text: JSON.stringify(text) };
  const separator = second
    ? json.slice(endOf(first), second.offset)
    : `,${json.slice(source.offset + 1, first.offset)}`;
  const spellings = new Map(
    pieces.map((each) => [each.value, json.slice(each.offset, endOf(each))]),
  );
  const lines = text.split(/(?<=\n)/).map((line) => spellings.get(line) ?? JSON.stringify(line));
  return { start: first.offset, end: endOf(pieces.at(-1) ?? first), text: lines.join(separator) };
}

/** The notebook with other text in some cells, and every other character as it was. */
export function withCells(json: string, cells: Cells): string {
  const tree = parseTree(json);
  const replacements = [...cells].flatMap(([cell, text]) => {
    const source = tree && findNodeAtLocation(tree, ["cells", cell - 1, "source"]);
    return source ? [withSource(json, source, text)] : [];
  });
  return replaced(json, replacements);
}
