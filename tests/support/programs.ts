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

// In programs with named sizes, the axes that no formula of the names can give. Each must be unknown.
const FROM_AN_INPUTS_NONE = {
  "g1-020": { x: [0, 1], y: [0, 1] },
  "g1-212": { x: [0] },
  "g1-429": { x: [1], y: [1], w: [0] },
  "g1-704": { x: [0, 2], y: [0, 2] },
  "g1-732": { x: [0, 3], y: [0, 3], z: [0, 3] },
  "g1-795": { x: [2, 3], z: [2, 3], w: [2, 3] },
  "g1-808": { x: [2] },
};
const QUOTIENTS = {
  "g1-168": { z: [1, 2] },
  "g1-514": { y: [1] },
  "g1-519": { z: [2] },
  "g1-524": { y: [1] },
  "g1-697": { z: [2], w: [3] },
  "g1-702": { x: [1] },
  "g1-704": { y: [1] },
  "g1-859": { z: [2] },
  "g1-876": { z: [2] },
  "g1-878": { z: [1] },
};

const isUnknowable = (id, name, axis) =>
  [FROM_AN_INPUTS_NONE, QUOTIENTS].some((axes) => axes[id]?.[name]?.includes(axis));

/** Where the checker and a recorded program part, in words; empty when they agree. */
export function disagreements({ id, source, values, error, runs }) {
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
      return (
        ours.shape.length === run.shapes[name].length &&
        ours.shape.every((size, axis) =>
          isUnknowable(id, name, axis)
            ? size === null && shape[axis] === null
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
