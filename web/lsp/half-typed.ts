// A statement that doesn't parse gives no value, so the lines that use it would lose their hints at
// every key. While such statements are all that has changed, the other lines keep the hints that they had.

import type { InlayHint, Range } from "vscode-languageserver";

/** An open document, as it was checked. */
export interface Checked {
  text: string;
  hints: InlayHint[];
  unparsed: Range[];
}

/** The lines from `start` up to `oldEnd` have become `lines`. */
interface Change {
  start: number;
  oldEnd: number;
  lines: string[];
}

function countShared(a: readonly string[], b: readonly string[]): number {
  const first = a.findIndex((line, i) => line !== b[i]);
  return first < 0 ? a.length : first;
}

function changeBetween(before: string, now: string): Change {
  const [old = [], lines = []] = [before, now].map((text) => text.split(/\r\n?|\n/));
  const start = countShared(old, lines);
  const below = countShared(old.slice(start).reverse(), lines.slice(start).reverse());
  return { start, oldEnd: old.length - below, lines: lines.slice(start, lines.length - below) };
}

/** The numbers of the new lines that are not blank. */
const typedIn = ({ start, lines }: Change): number[] =>
  lines.flatMap((line, i) => (line.trim() ? start + i : []));

function moved(hints: readonly InlayHint[], { start, oldEnd, lines }: Change): InlayHint[] {
  return hints.flatMap((hint) => {
    const { line, character } = hint.position;
    if (line < start) return hint;
    const position = { line: line - oldEnd + start + lines.length, character };
    return line < oldEnd ? [] : { ...hint, position };
  });
}

const countExact = (documents: readonly Checked[]): number =>
  documents.flatMap(({ hints }) => hints).filter(({ label }) => !/\?|unknown/.test(`${label}`))
    .length;

export class HintKeeper {
  /** By URI, from before the typing began. */
  private earlier: ReadonlyMap<string, Checked> = new Map();

  /** The hints that each of a project's open documents should show. */
  hintsFor(documents: ReadonlyMap<string, Checked>): Map<string, InlayHint[]> {
    const all = Array.from(documents, ([uri, now]) => {
      const before = this.earlier.get(uri) ?? now;
      return { uri, now, before, change: changeBetween(before.text, now.text) };
    });
    const areUnparsed = all.flatMap(({ now, change }) =>
      typedIn(change).map((line) =>
        now.unparsed.some(({ start, end }) => start.line <= line && line <= end.line),
      ),
    );
    const isHalfTyped = areUnparsed.length > 0 && areUnparsed.every(Boolean);
    // On the way to `x = torch.relu(x)`, the line `x = tor` parses, and must not become the memory.
    const mayBeOnItsWay =
      areUnparsed.length <= 1 &&
      all.some(({ before, now }) => before.text !== now.text) &&
      countExact([...documents.values()]) < countExact(all.map(({ before }) => before));
    const isKept = isHalfTyped || mayBeOnItsWay;
    this.earlier = new Map(all.map(({ uri, before, now }) => [uri, isKept ? before : now]));
    return new Map(
      all.map(({ uri, now, before, change }) => [
        uri,
        isHalfTyped ? moved(before.hints, change) : now.hints,
      ]),
    );
  }
}
