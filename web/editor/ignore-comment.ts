import { linesOf } from "../check/pasted.js";

// With a quote after it, it may lie in a string.
const OPEN_LIST = /#\s*tensorspec:\s*ignore\s*\[\s*(?=(\])?[^"']*$)/;

/**
 * What to insert so that a finding on these lines is ignored, and where. All count from 0.
 * Undefined if none of them can take a comment, as within a string or before a backslash.
 */
export function ignoreCommentFor(
  source: string,
  [first, last]: readonly [number, number],
  code: string,
): { line: number; character: number; text: string } | undefined {
  const lines = linesOf(source);
  for (let line = first; line <= last; line++) {
    const { text = "" } = lines[line] ?? {};
    if (text.endsWith("\\") || lines[line + 1]?.startsInString) continue;
    const list = OPEN_LIST.exec(text);
    return list
      ? { line, character: list.index + list[0].length, text: list[1] ? code : `${code}, ` }
      : { line, character: text.length, text: `  # tensorspec: ignore[${code}]` };
  }
  return undefined;
}
