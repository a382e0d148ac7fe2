import { readArray, readCount, readObject, readString, wrongArgument } from "../base/arguments.js";
import { groupedBy } from "../base/grouped-by.js";
import { formatShape } from "../notation/shapes.js";
import type { Shape } from "../shape/types.js";
import type { CheckResult, Span } from "./types.js";

const MOST_OF_ONE_NAME = 3;
// What follows a name that is declared, and not assigned.
const DECLARATION = /[ \t]*:[ \t]*\w+\[[^=\r\n]*(?![^\r\n])/y;

interface Typed {
  type: string;
  span: Span;
}

function readTyped(value: unknown): Typed {
  const { dtype = "unknown", shape, span } = readObject(value, "A tensor");
  const { start, end, line, cell = 0 } = readObject(span, "A span");
  for (const count of [start, end, line, cell]) readCount(count, "Each number of a span");
  return { type: readString(dtype, "dtype") + formatShape(shape as Shape), span: span as Span };
}

function describe(tensors: readonly Typed[]): string {
  const texts = Array.from(groupedBy(tensors, ({ span }) => span.start).values(), (ofOnePlace) => {
    const types = [...new Set(ofOnePlace.map(({ type }) => type))];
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
  result: Pick<CheckResult, "values" | "expressions" | "shapes">,
  sourceOf: (span: Span) => string,
): { span: Span; text: string }[] {
  if (typeof sourceOf !== "function") throw wrongArgument("sourceOf", "a function", sourceOf);
  const listed = (key: string) =>
    Array.from(readArray(readObject(result, "The result")[key], key), readTyped);
  const isDeclared = ({ span }: Typed) => {
    DECLARATION.lastIndex = span.end;
    return DECLARATION.test(readString(sourceOf(span), "The source"));
  };
  const tensors = [
    ...listed("values").filter((each) => !isDeclared(each)),
    ...listed("expressions"),
    ...listed("shapes"),
  ].sort(({ span: a }, { span: b }) => (a.cell ?? 0) - (b.cell ?? 0) || a.start - b.start);
  const lines = groupedBy(tensors, ({ span }) => `${span.cell}:${span.line}`);
  return Array.from(lines.values(), (line) => ({
    span: (line[0] as Typed).span,
    text: describe(line),
  }));
}
