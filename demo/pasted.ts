// Tells a program from an error, so that each gets its answer in whichever view it is pasted.

const LONGEST_LINE = 400;
const LINE_OF_ERROR = [
  /^[^#"']*Traceback \(most recent call last\)/,
  /^\s*File "[^"]+", line \d+/,
  /^(Cell In ?\[\d+\], line|-+> +\d+ )/,
  /^(Uncaught |E +|\[rank\d+\]: )?(\w+\.)*([A-Z]\w*)?(Error|Exception): /,
];
/** No log has these, though it may well have assignments. */
const LINE_OF_PROGRAM =
  /^\ufeff?(import \w[\w., ]*(#|;|$)|from [\w.]+ import |(def|class) \w+ ?[(:])/;
const PROMPT = /^(>>>|In \[\d+\]:) /;
const STATEMENT = [
  LINE_OF_PROGRAM,
  PROMPT,
  /^\s*((def|class|for|if|elif|while|with) .*:$|(try|else):$|(return|raise|assert) |#)/,
  /^\s*(?!(shape|size) ?=)[\w.]+(, ?\w+)* ?[-+*/@]?= ?[^\s=]/,
  /^\s*\w+: \w+\[/,
  /^\s*(print|(\w+\.)+(?!Size|TensorShape|Tensor\b|TensorSpec)\w+)\(/,
];

interface Line {
  readonly text: string;
  readonly offset: number;
}

/** A docstring may quote a traceback. */
function linesOutsideStrings(text: string): Line[] {
  let open: string | undefined;
  return Array.from(text.matchAll(/^.+/gm)).flatMap(({ 0: line, index: offset }) => {
    const wasInString = open !== undefined;
    for (const [quotes] of line.matchAll(/"""|'''/g))
      if (open === undefined) open = quotes;
      else if (open === quotes) open = undefined;
    return wasInString ? [] : { text: line.slice(0, LONGEST_LINE).trimEnd(), offset };
  });
}

const fitsAny = (patterns: readonly RegExp[]) => (line: Line) =>
  patterns.some((pattern) => pattern.test(line.text));

/** The text may have both, as a question on a forum does, or neither. */
export function partsOf(text: string): { program?: string; error?: string } {
  const lines = linesOutsideStrings(text);
  const error = lines.find(fitsAny(LINE_OF_ERROR))?.offset;
  if (error === undefined) return lines.some(fitsAny(STATEMENT)) ? { program: text } : {};
  // The checker skips a console's output itself.
  if (lines.some(fitsAny([PROMPT]))) return { program: text, error: text.slice(error) };
  const program = lines.find(fitsAny([LINE_OF_PROGRAM]))?.offset;
  if (program === undefined) return { error: text };
  return program < error
    ? { program: text.slice(0, error).replace(/\n-{20,}\s*$/, "\n"), error: text.slice(error) }
    : { program: text.slice(program), error: text.slice(0, program) };
}

/** The final error is at a log's end, so that is the part for a link to keep. */
export const shortened = (error: string): string => error.slice(-20_000);
