// The fuzz target for PyTorch's pickles. They are read in JavaScript, so libFuzzer can't steer it.

import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { openTensors, TensorSpecError } from "tensorspec/files";

const FOLDER = new URL("../reference/saved/by-torch/", import.meta.url);
const LONGEST_PIECE = 40;
const LARGEST_READ = 2 ** 20;

// The older format starts with its pickles, and has no directory for an edit to put out of step.
const EXAMPLES = readdirSync(FOLDER)
  .filter((name) => name.includes("legacy"))
  .map((name) => readFileSync(new URL(name, FOLDER)));
const MAGIC_BYTES = 26;
const ROOM_FOR_STORAGES = Buffer.alloc(256);

// Whole runs of opcodes are moved, so that many mutants are still pickles, of other values.
const EDIT = fc.record({
  at: fc.nat(),
  dropped: fc.oneof(fc.nat(2), fc.nat(LONGEST_PIECE)),
  added: fc.oneof(
    fc.uint8Array({ maxLength: 2 }),
    fc
      .constantFrom(..."N])}02Rb\x85\x88", "0N", "0]", "0}", "0K\0", "0J\xff\xff\xff\x7f", "0h\x01")
      .map((text) => Buffer.from(text, "latin1")),
    fc
      .tuple(fc.constantFrom(...EXAMPLES), fc.nat(), fc.nat(LONGEST_PIECE))
      .map(([donor, at, length]) => donor.subarray(at % donor.length).subarray(0, length)),
  ),
});

const MUTANT = fc
  .tuple(fc.constantFrom(...EXAMPLES), fc.array(EDIT, { minLength: 1, maxLength: 2 }))
  .map(([example, edits]) => {
    let bytes = example;
    for (const { at, dropped, added } of edits) {
      const place = MAGIC_BYTES + (at % (bytes.length - MAGIC_BYTES));
      bytes = Buffer.concat([bytes.subarray(0, place), added, bytes.subarray(place + dropped)]);
    }
    return Buffer.concat([bytes, ROOM_FOR_STORAGES]);
  });

/** @param {unknown} error */
function unlessOurs(error) {
  if (!(error instanceof TensorSpecError)) throw error;
}

/**
 * Whatever it is given ends in tensors or in a TensorSpecError.
 * @param {{ mutants: number, seed: number, seconds?: number }} settings
 */
export async function fuzzPickles({ mutants, seed, seconds }) {
  let opened = 0;
  const property = fc.asyncProperty(MUTANT, async (bytes) => {
    const file = await openTensors(bytes).catch(unlessOurs);
    if (!file) return;
    opened++;
    for (const { name, byteLength } of file.tensors)
      if (byteLength <= LARGEST_READ) await file.read(name).catch(unlessOurs);
  });
  const extent = seconds
    ? { numRuns: Infinity, interruptAfterTimeLimit: 1000 * seconds }
    : { numRuns: mutants };
  await fc.assert(property, { ...extent, seed, unbiased: true });
  if (opened === 0) throw new Error("No mutant could be opened, so the readers were not tried.");
  return opened;
}
