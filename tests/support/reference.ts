import { readFileSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { TensorSpecError } from "tensorspec";

export const projectPath = (...parts) => path.join(__dirname, "..", "..", ...parts);
export const referenceBytes = (name) => readFileSync(projectPath("tests", "reference", name));
export const reference = (name) => JSON.parse(referenceBytes(`${name}.json`).toString());

export const fromHex = (hex) => Uint8Array.from(Buffer.from(hex, "hex"));
export const toHex = (view) =>
  Buffer.from(view.buffer, view.byteOffset, view.byteLength).toString("hex");

/** The recordings write "NaN", "-0" and the infinities as text. */
export const toNumber = (value) =>
  Number(typeof value === "string" ? value.replace(/inf$/, "Infinity") : value);

export const REFUSED = "refused";

/** What a call gives, or REFUSED. Any other kind of error is a failure of the test. */
export function outcome(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof TensorSpecError) return REFUSED;
    throw error;
  }
}

/** A recorded answer, with TensorFlow's errors as REFUSED. */
export const recorded = (answer) => (answer?.error ? REFUSED : answer);

/** Runs many cases as one test, and shows those that disagree. `compare` gives [got, wanted]. */
export function expectAllAgree(cases, compare) {
  expect(cases.length).toBeGreaterThan(0);
  const wrong = cases.flatMap((each) => {
    const [got, wanted] = compare(each);
    return isDeepStrictEqual(got, wanted)
      ? []
      : [{ case: JSON.stringify(each).slice(0, 400), got, wanted }];
  });
  expect({ count: wrong.length, first: wrong.slice(0, 8) }).toEqual({ count: 0, first: [] });
}
