import fc from "fast-check";
import * as ts from "tensorspec";
import { partialShape } from "../support/arbitraries";
import { expectAllAgree, outcome, REFUSED, recorded, reference } from "../support/reference";

const { cases } = reference("tensorflow/shapes");
// Recorded as text, because it is past 2^53 - 1.
const isHuge = (value) => typeof value === "string";
const toShape = (shape) => shape?.map((size) => (isHuge(size) ? BigInt(size) : size)) ?? null;

test.each([
  ["broadcast_static_shape", ts.broadcastShapes],
  ["merge_with", ts.mergeShapes],
  ["is_compatible_with", ts.isCompatibleShape],
  ["is_subtype_of", ts.isShapeSubtype],
  ["most_specific_common_supertype", ts.commonShapeSupertype],
  ["concatenate", ts.concatShapes],
])("as TensorFlow's %s", (field, call) => {
  expectAllAgree(cases, (row) => [
    outcome(() => call(toShape(row.x), toShape(row.y))),
    [row.x, row.y].flat().some(isHuge) ? REFUSED : recorded(row[field]),
  ]);
});

test("as TensorFlow's num_elements", () => {
  expectAllAgree(cases, ({ x, num_elements: [count] }) => [
    outcome(() => ts.numElements(toShape(x))),
    [x, count].flat().some(isHuge) ? REFUSED : count,
  ]);
});

test.each([
  { why: "a name takes one size", x: ["n", "n"], y: [2, 2], want: [2, 2] },
  { why: "and no more", x: ["n", "n"], y: [2, 3], want: REFUSED },
  { why: "across both shapes", x: ["n", 3], y: [2, "n"], want: REFUSED },
  { why: "through another name", x: ["n", "n", "m"], y: ["m", null, 4], want: [4, 4, 4] },
  { why: "a name says more than null", x: [null], y: ["n"], want: ["n"] },
])("merging names: $why", ({ x, y, want }) => {
  expect(outcome(() => ts.mergeShapes(x, y))).toEqual(want);
});

test("a repeated name is a constraint on subtypes", () => {
  const square = ["n", "n"];
  const shapes = [
    [2, 2],
    ["m", "m"],
    [2, 3],
    [null, null],
  ];
  expect(shapes.map((shape) => ts.isShapeSubtype(shape, square))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("a merge is a subtype of both shapes, and both are subtypes of their supertype", () => {
  fc.assert(
    fc.property(partialShape, partialShape, (x, y) => {
      expect(ts.isCompatibleShape(x, y)).toBe(ts.isCompatibleShape(y, x));
      for (const shape of [x, y]) {
        expect(ts.isShapeSubtype(shape, ts.commonShapeSupertype(x, y))).toBe(true);
        if (ts.isCompatibleShape(x, y))
          expect(ts.isShapeSubtype(ts.mergeShapes(x, y), shape)).toBe(true);
      }
    }),
  );
});

test("typed arrays, bigints and holes are shapes", () => {
  expect(ts.concatShapes(Int32Array.of(2), BigInt64Array.of(3n))).toEqual([2, 3]);
  expect(ts.concatShapes([5n, undefined], Object.freeze([-0]))).toEqual([5, null, 0]);
});

test.each([
  { shape: [-1, 3], code: "invalid-shape", says: "null means an unknown size" },
  { shape: Int32Array.of(-1), code: "invalid-shape", says: "negative" },
  { shape: [2.5], code: "invalid-shape", says: "whole number" },
  { shape: [Number.NaN], code: "invalid-shape", says: "NaN" },
  { shape: [[2]], code: "invalid-shape", says: "an array" },
  { shape: "2x3", code: "invalid-shape", says: "parseShape" },
  { shape: { length: 1, 0: 2 }, code: "invalid-shape", says: "an object" },
  { shape: undefined, code: "invalid-shape", says: "undefined" },
  { shape: ["2"], code: "invalid-shape", says: "name" },
  { shape: ["None"], code: "invalid-shape", says: "name" },
  { shape: ["?"], code: "invalid-shape", says: "name" },
  { shape: [""], code: "invalid-shape", says: "name" },
  { shape: [2 ** 53], code: "limit-exceeded", says: "2^53 - 1" },
  { shape: [2n ** 60n], code: "limit-exceeded", says: "2^53 - 1" },
])("refuses $shape", ({ shape, code, says }) => {
  expect(() => ts.broadcastShapes([1], shape)).toRefuse(code, says);
  expect(ts.broadcastShapes([1], [4])).toEqual([4]);
});
