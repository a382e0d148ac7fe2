import { formatShape } from "../notation/shapes.js";
import type { Shape } from "../shape/types.js";
import type { CheckResult, Span } from "./types.js";

const MOST_OF_ONE_NAME = 3;
// What follows a name that is declared, and not assigned.
const DECLARATION = /[ \t]*:[ \t]*\w+\[[^=\r\n]*(?![^\r\n])/y;

interface Typed {
  dtype?: string;
  shape: Shape | null;
  span: Span;
}

function describe(tensors: readonly Typed[]): string {
  const byPlace = new Map<number, Set<string>>();
  for (const { span, dtype = "unknown", shape } of tensors)
    byPlace.set(
      span.start,
      (byPlace.get(span.start) ?? new Set<string>()).add(dtype + formatShape(shape)),
    );
  const texts = Array.from(byPlace.values(), ([...types]) =>
    (types.length > MOST_OF_ONE_NAME ? [...types.slice(0, MOST_OF_ONE_NAME), "…"] : types).join(
      " | ",
    ),
  );
  return new Set(texts).size === 1 ? String(texts[0]) : texts.join(", ");
}

/**
 * What to show beside each line that gives tensors. Commas part a line's tensors, and bars the types
 * that one takes in a loop or a function. A declaration states its own type, so it is left out.
 *
 * @param sourceOf Gives the text that a span counts in.
 * @returns In order, each with the span of the line's first tensor.
 * @example
 * ```ts
 * const source = "a, b = np.ones(2), np.ones((3, 4))";
 * typesByLine(check(source), () => source)[0].text; // "float64[2], float64[3, 4]"
 * ```
 */
export function typesByLine(
  { values, expressions, shapes }: Pick<CheckResult, "values" | "expressions" | "shapes">,
  sourceOf: (span: Span) => string,
): { span: Span; text: string }[] {
  const isDeclared = ({ span }: Typed) => {
    DECLARATION.lastIndex = span.end;
    return DECLARATION.test(sourceOf(span));
  };
  const tensors = [...values.filter((each) => !isDeclared(each)), ...expressions, ...shapes].sort(
    ({ span: a }, { span: b }) => (a.cell ?? 0) - (b.cell ?? 0) || a.start - b.start,
  );
  const lines = new Map<string, [Typed, ...Typed[]]>();
  for (const tensor of tensors) {
    const key = `${tensor.span.cell}:${tensor.span.line}`;
    if (!lines.get(key)?.push(tensor)) lines.set(key, [tensor]);
  }
  return Array.from(lines.values(), (line) => ({ span: line[0].span, text: describe(line) }));
}
