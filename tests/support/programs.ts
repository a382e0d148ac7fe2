import { check } from "tensorspec/check";

/** A derived size's value, for sizes such as { batch: 11 }. */
function substitute(size, sizes) {
  if (typeof size !== "string") return size;
  const terms = size.replaceAll(" - ", " + -").split(" + ");
  const factor = (text) =>
    text[0] === "-" ? -factor(text.slice(1)) : (sizes[text] ?? Number(text));
  return terms.reduce(
    (sum, term) => sum + term.split("*").reduce((product, text) => product * factor(text), 1),
    0,
  );
}

/** Where the checker and a recorded program part, in words; empty when they agree. */
export function disagreements({ source, values, error, runs }) {
  const result = check(source);
  const first = result.diagnostics.find(({ severity }) => severity === "error");
  if (first?.span.line !== error?.line)
    return [
      `error: ${first?.span.line} ${first?.message} | recorded: ${error?.line} ${error?.message}`,
    ];

  const typed = new Map(
    result.values
      .filter(({ span }) => !error || span.line < error.line)
      .map((value) => [value.name, value]),
  );
  return Object.entries(values).flatMap(([name, { dtype, shape }]) => {
    const ours = typed.get(name);
    const fits = (run) => {
      if (ours.shape === null) return shape === null;
      // A size may be unknown only where tracing leaves it unknown, and a name's size needs a quotient.
      const mayBeUnknown = (axis) =>
        (shape?.[axis] ?? null) === null && /None|[/%]|::|:\w+\]|range|pool|conv/.test(source);
      return (
        ours.shape.length === run.shapes[name].length &&
        ours.shape.every((size, axis) =>
          size === null
            ? mayBeUnknown(axis)
            : substitute(size, run.sizes) === run.shapes[name][axis],
        )
      );
    };
    const agrees =
      ours?.dtype === dtype &&
      (runs ? runs.every(fits) : JSON.stringify(ours.shape) === JSON.stringify(shape));
    return agrees
      ? []
      : [
          `${name}: ${ours?.dtype}${JSON.stringify(ours?.shape)} | recorded: ${dtype}${JSON.stringify(shape)} ${JSON.stringify(runs?.[0].shapes[name]) ?? ""}`,
        ];
  });
}
