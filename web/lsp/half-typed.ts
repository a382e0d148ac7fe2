// A line that doesn't parse gives no value, so the lines that use it would lose their hints at
// every key. They keep those that they had when the file last parsed.

import type { InlayHint } from "vscode-languageserver";

export interface Hinted {
  text: string;
  hints: InlayHint[];
}

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

const isExact = ({ label }: InlayHint): boolean => !/\?|\.\.\.|unknown/.test(String(label));

/** How many lines two texts have in common at their start. */
function sharedLines(a: readonly string[], b: readonly string[]): number {
  const first = a.findIndex((line, i) => line !== b[i]);
  return first < 0 ? a.length : first;
}

export function withEarlierHints(now: Hinted, earlier: Hinted): InlayHint[] {
  const [lines, old] = [linesOf(now.text), linesOf(earlier.text)];
  const above = sharedLines(old, lines);
  const below = sharedLines(old.slice(above).reverse(), lines.slice(above).reverse());
  const kept = earlier.hints.flatMap((hint) => {
    const { line, character } = hint.position;
    if (line < above) return hint;
    const position = { line: line + lines.length - old.length, character };
    return line >= old.length - below ? { ...hint, position } : [];
  });
  const byLine = new Map(
    [...now.hints, ...kept, ...now.hints.filter(isExact)].map((hint) => [hint.position.line, hint]),
  );
  return [...byLine.values()].sort((a, b) => a.position.line - b.position.line);
}
