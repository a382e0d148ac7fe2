import { cast } from "tensorspec";
import { allocateArrays, decodeBlocks, encodeBlocks } from "tensorspec/quant";
import { race, raceBriefly, report, requireSameBytes, weights } from "./measure";

const LENGTH = 2 ** 20;

/** Copies of an input and a result, in WASM memory. */
export function inWasmMemory(input, from, to, length) {
  const arrays = allocateArrays({
    input: { dtype: from, length: input.length },
    out: { dtype: to, length },
  });
  arrays.input.set(input);
  return arrays;
}

export async function arenas() {
  console.log(`\nArrays in WASM memory, ${LENGTH} elements ("limit" is TypedArray.set of float32)`);
  const values = Float32Array.from(weights(LENGTH));
  const copy = values.slice();
  const raceOn = async (title, plain, from, to, call) => {
    const { input, out } = inWasmMemory(plain, from, to, LENGTH);
    const result = call(plain);
    requireSameBytes(result, call(input, out).slice(), title);
    const rivals = {
      ours: () => call(input, out),
      "plain arrays": () => call(plain, result),
      limit: () => copy.set(values),
    };
    report(title, await raceBriefly(rivals));
  };
  for (const narrow of ["float16", "bfloat16", "float8_e4m3fn", "float8_e5m2"]) {
    for (const [from, to] of [
      ["float32", narrow],
      [narrow, "float32"],
    ])
      await raceOn(`${from} → ${to}`, cast(values, from), from, to, (input, out) =>
        cast(input, to, { from, out }),
      );
  }
  for (const format of ["q4_0", "q8_0", "q4_k", "q5_k"])
    await raceOn(
      `decoding ${format}`,
      encodeBlocks(values, format),
      "uint8",
      "float32",
      (input, out) => decodeBlocks(input, format, { out }),
    );
  const request = { floats: { dtype: "float32", length: LENGTH } };
  const rivals = {
    ours: () => allocateArrays(request).floats.fill(1),
    "a plain array": () => new Float32Array(LENGTH).fill(1),
  };
  report("allocating and filling", await race(rivals, 3));
}
