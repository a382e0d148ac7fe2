import fc from "fast-check";
import { listDTypes } from "tensorspec";

export const size = fc.constantFrom(0, 1, 1, 1, 2, 2, 3, 5);
export const knownShape = fc.array(size, { maxLength: 5 });
export const partialShape = fc.option(
  fc.array(fc.oneof(size, size, fc.constantFrom(null, "n", "m")), { maxLength: 4 }),
  { freq: 12 },
);

/** A shape, and one that broadcasts to it. */
export const stretch = (sizes = size, maxLength = 5) =>
  fc.array(fc.tuple(sizes, fc.boolean()), { maxLength }).chain((axes) =>
    fc.nat(axes.length).map((dropped) => ({
      large: axes.map(([n]) => n),
      small: axes.slice(dropped).map(([n, isOne]) => (isOne ? 1 : n)),
    })),
  );

export const castableTypes = listDTypes().filter((type) => type.isCastable && !type.isRef);
export const product = (sizes) => sizes.reduce((a, b) => a * b, 1);

/** Seeded bytes, from a linear congruential generator. */
export function noise(length, seed = 1) {
  let state = seed;
  return Uint8Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state >>> 24;
  });
}
