// Checkpoints that are large enough for worker threads, and for every buffer to be used again.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { writeSafetensors } from "tensorspec/files";
import { installedCommand } from "../../support/command";
import { bytesOfBlob } from "../../support/files";

const { run, jsonOf, save, pathOf } = installedCommand();

const ROWS = [...Array(24).keys()];
const checkpointOf = (dataFor) =>
  writeSafetensors(Object.fromEntries(ROWS.map((row) => [`w${row}`, dataFor(row)])));

test("inspect and diff give each tensor its own answer, on any number of threads", async () => {
  const length = 3 * 2 ** 20;
  const endingIn = (last) => (row) => {
    const data = new Int8Array(length).fill(row).fill(last(row), -1);
    return { data, shape: [length] };
  };
  await save({
    a: checkpointOf(endingIn((row) => row + 1)),
    b: checkpointOf(endingIn((row) => 2 * row + 1)),
  });
  for (const threads of [1, 3]) {
    const { tensors } = await jsonOf(`inspect a --stats --json --threads ${threads}`);
    expect(tensors.map(({ stats }) => [stats.count, stats.min, stats.max])).toEqual(
      ROWS.map((row) => [length, row, row + 1]),
    );
    const found = JSON.parse((await run(`diff a b --json --threads ${threads}`)).out);
    expect(found.tensors.map(({ comparison }) => comparison.norms.difference)).toEqual(ROWS);
  }
});

test("convert counts what vanishes, and no subnormal, far into a tensor of normal values", async () => {
  const data = new Float32Array(300_000).fill(1).fill(1e-6, 200_000).fill(0, -9).fill(-1e-9, -5);
  await save({ a: writeSafetensors({ w: { data, shape: [data.length] } }) });
  expect((await run("convert a b --dtype float16")).out).toMatch(/\n5 values in 1 tensor became 0/);
});

test("convert writes every piece in its place", async () => {
  const countsIn = (Type) => (row) => {
    const data = new Type(row % 12 === 1 ? 2_500_001 : 70_000 + row);
    for (let i = 0; i < data.length; i++) data[i] = i + row;
    return { data, shape: [data.length] };
  };
  const digestOf = (bytes) => createHash("sha256").update(bytes).digest("hex");
  await save({ a: checkpointOf(countsIn(Float64Array)) });
  for (const [dtype, Type] of Object.entries({ float32: Float32Array, float64: Float64Array })) {
    await run(`convert a ${dtype} --dtype ${dtype}`);
    const wanted = await bytesOfBlob(checkpointOf(countsIn(Type)));
    expect(digestOf(readFileSync(pathOf(dtype)))).toBe(digestOf(wanted));
  }
});
