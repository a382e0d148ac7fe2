import { check } from "tensorspec/check";
import { reference, referenceBytes } from "./reference";

/** The recorded runs of `models/NAME.txt`, each with its source. */
export function recordedModels(name) {
  const sources = referenceBytes(`models/${name}.txt`)
    .toString()
    .split(/^### .*\n/m)
    .slice(1);
  return reference(`models/${name}`).cases.map((run, i) => ({ ...run, source: sources[i] }));
}

/** The source after a fix. */
export const edited = (source, { span, text }) =>
  source.slice(0, span.start) + text + source.slice(span.end);

export const errorsOf = (source) =>
  check(source).diagnostics.filter(({ severity }) => severity === "error");

/** A name agrees only with a size that tracing left open, since the runs have no names. */
const fitsSize = (ours, real) => ours === null || real === null || ours === real;

const fits = (ours, [, , dtype, shape]) =>
  ours.dtype === dtype &&
  (ours.shape === null ||
    (ours.shape.length === shape?.length &&
      ours.shape.every((size, axis) => fitsSize(size, shape[axis]))));

/** We know every size that the real run did, the batch aside. */
const isComplete = (ours, real) =>
  real === null ||
  ours?.every(
    (size, axis) => size !== null || real[axis] === null || (axis === 0 && ours.length > 1),
  );

/** Compares each assignment that the real run made with what the checker says of it. */
export function compareValues({ source, values }) {
  const ours = check(source).values;
  const wrong = [];
  const untyped = [];
  for (const row of values) {
    const [line, name] = row;
    const rows = values.filter((each) => each[0] === line && each[1] === name);
    const said = ours.filter((each) => each.span.line === line && each.name === name);
    const right = said.filter((each) => rows.some((recorded) => fits(each, recorded)));
    if (said.length > 0 && right.length === 0) wrong.push(`${line} ${name}`);
    else if (!right.some((each) => isComplete(each.shape, row[3]))) untyped.push(`${line} ${name}`);
  }
  return { wrong, untyped: [...new Set(untyped)] };
}
