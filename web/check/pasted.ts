// Finds the Python in text that was pasted from a console or from Markdown.

interface Line {
  /** Without its ending. */
  readonly text: string;
  readonly ending: string;
  readonly startsInString: boolean;
  /** How many of its first characters are not code. */
  skipped: number;
}

const MARKS = [">>>", "In [", "```", "~~~"];
const PROMPT = /^[ \t\ufeff]*(?:>>>|In \[[\d *]*\]:)(?: |$)/;
const CONTINUATION = /^[ \t]*\.{3,}:?(?: |$)/;
const RESULT = /^[ \t]*Out ?\[\d+\]:/;
// With anything else after them, tildes may be Python's operator.
const FENCE =
  /^([ \t\ufeff]*)(`{3,}(?=[^`]*$)|~{3,}(?=(?: ?(?:py\w*|bash|sh|text))?\s*$))[\s{.]*(\w*)/;
const PYTHON = /^(|py|pycon|i?python\d*)$/i;

const STATEMENT =
  /^(import \w|from [\w.]+ import |(def|class) \w+ ?[(:]|(for|if|with|while) .*:$|[\w.]+(, ?\w+)* ?= ?\S|\w+: \w+\[)/;
// Only in prose, since a console's output often looks like one: tensor([1, 2]).
const CALL = /^[\w.]+\(.*\)$/;

// The openings of comments and strings, and what ends each.
const OPENING = /#|"""|'''|["']/g;
const CLOSINGS: Record<string, RegExp> = {
  "#": /[\r\n]/g,
  '"""': /\\.|"""/gs,
  "'''": /\\.|'''/gs,
  '"': /\\\r?.|["\r\n]/gs,
  "'": /\\\r?.|['\r\n]/gs,
};

/** A form feed is a blank that adds no indentation, so offsets and columns stay as they were. */
export const blanked = (text: string): string => text.replace(/[^\r\n]/g, "\f");

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** The first string or comment from some offset on. */
function nextLiteral(text: string, from: number): { start: number; end: number } {
  const opening = search(OPENING, text, from);
  if (!opening) return { start: Infinity, end: Infinity };
  const closing = CLOSINGS[opening[0]] as RegExp;
  let found = search(closing, text, OPENING.lastIndex);
  while (found?.[0].startsWith("\\")) found = closing.exec(text);
  return { start: opening.index, end: found ? closing.lastIndex : Infinity };
}

export function linesOf(source: string): Line[] {
  let literal = nextLiteral(source, 0);
  return Array.from(source.matchAll(/([^\r\n]*)(\r\n?|\n|$)/g), (match) => {
    const [, text = "", ending = ""] = match;
    while (literal.end <= match.index) literal = nextLiteral(source, literal.end);
    return { text, ending, startsInString: literal.start < match.index, skipped: 0 };
  });
}

/** Skips prose or output. What reads as a statement is kept, so that no code is dropped unseen. */
function skipUntilCode(lines: readonly Line[], kind: "prose" | "output"): void {
  let previous: Line | undefined;
  for (const line of lines) {
    const isCode =
      kind === "prose"
        ? STATEMENT.test(line.text) || CALL.test(line.text)
        : STATEMENT.test(line.text) && previous?.text.trim() === "";
    if (isCode && !line.startsInString) return;
    line.skipped = line.text.length;
    previous = line;
  }
}

const isPrompt = (line: Line): boolean => !line.startsInString && PROMPT.test(line.text);

/** A line with a prompt, and those after it up to the next. */
function skipInExchange([first, ...rest]: readonly Line[]): void {
  if (!first) return;
  first.skipped = PROMPT.exec(first.text)?.[0].length ?? 0;
  // A notebook's page has the prompt on a line of its own, above the cell.
  const isAboveCell =
    first.text.trimEnd().endsWith("]:") && !first.text.slice(first.skipped).trim();
  let inputs = 0;
  for (const line of rest) {
    const prompt = CONTINUATION.exec(line.text)?.[0];
    if (isAboveCell ? RESULT.test(line.text) : !prompt) break;
    line.skipped = prompt?.length ?? 0;
    inputs++;
  }
  skipUntilCode(rest.slice(inputs), "output");
}

function skipPrompts(lines: readonly Line[]): void {
  const starts = lines.flatMap((line, index) => (isPrompt(line) ? [index] : []));
  if (starts.length > 0) skipUntilCode(lines.slice(0, starts[0]), "prose");
  for (const [i, start] of starts.entries()) skipInExchange(lines.slice(start, starts[i + 1]));
}

const fenceIn = (line: Line): RegExpExecArray | null =>
  line.startsInString ? null : FENCE.exec(line.text);

function skipMarkdown(lines: readonly Line[]): void {
  const skipAround = (stretch: readonly Line[]) =>
    stretch.some(isPrompt) ? skipPrompts(stretch) : skipUntilCode(stretch, "prose");
  const skipWithin = (block: readonly Line[], [, indent = "", , language = ""]: string[]) => {
    const isPython = PYTHON.test(language) || block.some(isPrompt);
    for (const line of block)
      line.skipped = isPython ? Math.min(indent.length, line.text.search(/\S|$/)) : Infinity;
    skipPrompts(block);
  };
  let opening: RegExpExecArray | null = null;
  let start = 0;
  for (const [index, line] of lines.entries()) {
    const fence = fenceIn(line);
    if (!fence || (opening && !fence[2]?.startsWith(opening[2] ?? ""))) continue;
    if (opening) skipWithin(lines.slice(start, index), opening);
    else skipAround(lines.slice(start, index));
    line.skipped = line.text.length;
    opening = opening ? null : fence;
    start = index + 1;
  }
  if (opening) skipWithin(lines.slice(start), opening);
  else skipAround(lines.slice(start));
}

/**
 * The source, with prompts, their output and Markdown blanked. No Python starts a line with a prompt
 * or a fence outside a string, so a program comes back as it is.
 */
export function codeIn(source: string): string {
  if (!MARKS.some((mark) => source.includes(mark))) return source;
  const lines = linesOf(source);
  if (!lines.some((line) => isPrompt(line) || fenceIn(line))) return source;
  skipMarkdown(lines);
  return lines
    .map(
      ({ text, ending, skipped }) => blanked(text.slice(0, skipped)) + text.slice(skipped) + ending,
    )
    .join("");
}
