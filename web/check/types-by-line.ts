import { groupedBy } from "../base/grouped-by.js";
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
  const texts = Array.from(groupedBy(tensors, ({ span }) => span.start).values(), (ofOnePlace) => {
    const types = [
      ...new Set(ofOnePlace.map(({ dtype = "unknown", shape }) => dtype + formatShape(shape))),
    ];
    if (types.length > MOST_OF_ONE_NAME) types.splice(MOST_OF_ONE_NAME, Infinity, "…");
    return types.join(" | ");
  });
  return new Set(texts).size === 1 ? String(texts[0]) : texts.join(", ");
}

/**
 * What to show beside each line that gives tensors. Two tensors read "float32[2], int64[3]", and one
 * that takes two types in a loop or a function reads "float32[1] | float32[2]".
 * A declaration states its own type, so it is left out.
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
  const lines = groupedBy(tensors, ({ span }) => `${span.cell}:${span.line}`);
  return Array.from(lines.values(), (line) => ({
    span: (line[0] as Typed).span,
    text: describe(line),
  }));
}
