import { cast, listDTypes } from "tensorspec";
import { race, reportCost, weights } from "./measure";

const LENGTH = 2 ** 18;
const REFERENCE = "float32 → float16";

function* everyCast() {
  const types = listDTypes().filter((type) => type.isCastable && !type.isRef && !type.isQuantized);
  // Within every type's range, so that "throw" reads to the end.
  const small = weights(LENGTH).map((value) => 1 + Math.abs(value) / 4);
  const wild = weights(LENGTH).map((value, i) => (i % 7 === 0 ? value * Infinity : value * 300));
  for (const from of types.filter((type) => !type.isComplex)) {
    const inputs = { "": cast(small, from), ", with infinities": cast(wild, from) };
    for (const to of types) {
      const out = cast(small, to);
      for (const [data, input] of Object.entries(inputs)) {
        for (const overflow of [undefined, "saturate", "throw"]) {
          const options = { from, fromPacked: false, overflow, out };
          yield [
            `${from} → ${to}${overflow ? `, ${overflow}` : ""}${data}`,
            () => cast(input, to, options),
          ];
        }
      }
    }
  }
}

/** Undefined for a cast that refuses its data. */
function quickTime(run) {
  const times = [0, 1, 2].map(() => {
    const start = performance.now();
    try {
      run();
    } catch (error) {
      if (error.code !== "overflow") throw error;
      return undefined;
    }
    return performance.now() - start;
  });
  return times.includes(undefined) ? undefined : Math.min(...times);
}

/** Times every cast briefly, then the slowest with care. */
export async function matrix() {
  const casts = Array.from(everyCast(), ([title, run]) => ({ title, run, time: quickTime(run) }));
  const timed = casts.filter(({ time }) => time !== undefined).sort((a, b) => b.time - a.time);
  console.log(`\nThe ten slowest of ${timed.length} casts of ${LENGTH} elements, with out`);
  const reference = casts.find(({ title }) => title === REFERENCE).run;
  const results = [];
  for (const { title, run } of timed.slice(0, 40))
    results.push([title, await race({ ours: run, [REFERENCE]: reference }, 30, 0.5)]);
  const cost = ([, times]) => times.ours / times[REFERENCE];
  for (const result of results.sort((a, b) => cost(b) - cost(a)).slice(0, 10))
    reportCost(...result);
}
