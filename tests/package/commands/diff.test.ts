import { writeNpy, writeSafetensors } from "tensorspec/files";
import { expectRefusal, installedCommand } from "../../support/command";
import { ggufFile, recordedFile, tensorOf } from "../../support/files";
import { sendRange, serving } from "../../support/server";

const { run, jsonOf, save } = installedCommand();

test("finds names, shapes and values", async () => {
  const same = tensorOf([Number.NaN, 0.1]);
  await save({
    a: writeSafetensors({
      same,
      left: same,
      shape: same,
      w: tensorOf([1, 2, 3, 4], "float32", [2, 2]),
    }),
    b: writeSafetensors({
      same,
      right: same,
      shape: tensorOf([1]),
      w: tensorOf([1, 2, 5, 4], "float16", [2, 2]),
    }),
  });
  const { out, status } = await run("diff a b");
  expect(status).toBe(1);
  expect(out.replace(/ +/g, " ").trim().split("\n").sort()).toEqual([
    "Differences in 4 of 5 tensors.",
    "Over all the weights compared: relative error 0.2949, cosine 0.969090.",
    "left only in a, as float32[2]",
    "right only in b, as float32[2]",
    "shape the shape is [2] against [1]",
    "w 1 of 4 values differs, by up to 2 at [1, 0]: 3 against 5; relative error 0.2949, cosine 0.969087",
  ]);
});

test.each([
  ["", 0],
  [" --atol 0", 1],
  [" --rtol 1e-4", 1],
  [" --rtol=1e-2", 0],
])("across formats and dtypes%s, it exits with %d", async (options, status) => {
  await save({
    a: writeNpy(tensorOf([0.1])),
    b: writeSafetensors({ w: tensorOf([0.1], "bfloat16") }),
  });
  expect((await run(`diff a b${options}`)).status).toBe(status);
});

test("a tensor that can't be read is not taken for equal, and hides no other", async () => {
  const { out, err, status } = await run([
    "diff",
    recordedFile("stored.npz"),
    recordedFile("deflated.npz"),
  ]);
  expect([status, err]).toEqual([2, expect.stringMatching(/^tensorspec: .*tensor labels.*\n$/)]);
  expect(out).toMatch(/\nlabels +could not be compared\nlayer.* values differ/);
  expect(out).toMatch(/\n1 tensor could not be compared. Differences in /);
});

test("a file that is cut off while it is read is refused, once", async () => {
  const large = tensorOf(Array(2 ** 17).fill(1));
  const whole = writeSafetensors({ x: large, y: large, z: large });
  await save({ a: whole });
  const bytes = new Uint8Array(await whole.arrayBuffer());
  const serve = (request, response, count) =>
    sendRange(request, response, count === 1 ? bytes : bytes.subarray(0, 1000));
  const answer = await serving(serve, (origin) => run(`diff a ${origin}/b --raw`));
  expectRefusal(answer, "has changed since it was opened");
});

test("compares bare bytes with an ordinary npy", async () => {
  await save({ a: writeNpy(tensorOf([1.5])), b: writeNpy(tensorOf([1.5], "bfloat16")) });
  expect((await run("diff a b --npy-dtype bfloat16")).status).toBe(0);
});

test.each([
  { why: "second moments against zeros", a: [1e-9, 4e-8], b: [0, 0], status: 1 },
  { why: "zeros against second moments", a: [0, 0], b: [1e-9, 4e-8], status: 1 },
  { why: "small scales that grew", a: [3e-5], b: [3.75e-5], status: 1 },
  { why: "a change beside a huge value", a: [1e9, 0.5], b: [1e9, 0.7], status: 1 },
  { why: "noise far below the tensor's size", a: [0.02, 1e-9], b: [0.02, 2e-9], status: 0 },
  { why: "small complex numbers", a: [1e-9], b: [2e-9], dtype: "complex64", status: 1 },
])("the default tolerance, with $why", async ({ a, b, dtype, status }) => {
  await save({
    a: writeNpy(tensorOf(a, dtype, [a.length])),
    b: writeNpy(tensorOf(b, dtype, [b.length])),
  });
  expect((await run("diff a b")).status).toBe(status);
});

test("says whether values are identical, or only close", async () => {
  const same = tensorOf([Number.NaN, 1]);
  await save({
    a: writeSafetensors({ same, w: tensorOf([0.1]) }),
    b: writeSafetensors({ same, w: tensorOf([0.1], "float16") }),
  });
  expect((await run("diff a a")).out).toBe("Identical values in 2 tensors.\n");
  expect((await run("diff a b")).out).toBe(
    "Values within tolerance in 2 tensors, and identical in 1 of them.\n",
  );
});

test("compares quantized weights by the values that they stand for", async () => {
  await save({
    a: writeSafetensors({ w: tensorOf([1, -0.5]) }),
    b: writeSafetensors({
      w: tensorOf([256, -128], "float8_e4m3fn"),
      w_scale: tensorOf([1 / 256]),
    }),
  });
  expect((await run("diff a b")).status).toBe(0);
  expect((await run("diff a b --raw")).out).toContain("1 against 256");
});

test.each([
  [[1, 4], 0],
  [[4, 1], 1],
])("%j against GGUF's [4] exits with %d", async (shape, status) => {
  await save({
    a: writeSafetensors({ w: tensorOf([0, 0, 0, 0], "float32", shape) }),
    b: ggufFile({}, [{ name: "w", shape: [4], type: 0, offset: 0 }], Buffer.alloc(32)),
  });
  expect((await run("diff a b")).status).toBe(status);
});

test("gives each tensor's likeness, and that of all the weights as one vector", async () => {
  const steps = (count) => tensorOf([count, count], "int32");
  await save({
    a: writeSafetensors({ u: tensorOf([3, 0]), v: tensorOf([0, 4]), steps: steps(1) }),
    b: writeSafetensors({ u: tensorOf([3, 0]), v: tensorOf([4, 0]), steps: steps(900) }),
  });
  const { total, tensors } = await jsonOf("diff a b --json");
  expect(tensors[1].comparison).toMatchObject({
    relativeError: expect.closeTo(Math.SQRT2),
    cosine: 0,
  });
  expect(total).toEqual({
    relativeError: expect.closeTo(Math.sqrt(32) / 5),
    cosine: expect.closeTo(9 / 25),
  });
  expect((await run("diff a b --all")).out).toMatch(/^u +identical$/m);
});

describe("names that differ by a prefix", () => {
  const named = (prefix) =>
    writeSafetensors({
      [`${prefix}fc.weight`]: tensorOf([1]),
      [`${prefix}fc.bias`]: tensorOf([2]),
    });
  beforeEach(() => save({ a: named("module."), b: named(""), c: named("model.net.") }));

  test.each([
    ["a b", { a: "module.", b: "" }],
    ["b c", { a: "", b: "model.net." }],
    ["a c", { a: "module.", b: "model.net." }],
  ])("%s: it says so, compares the values, and advises what works", async (paths, prefixes) => {
    expect(await jsonOf(`diff ${paths} --json`)).toMatchObject({ ok: false, prefixes });
    const { out, status } = await run(`diff ${paths}`);
    expect([status, out]).toEqual([
      1,
      expect.stringMatching(/^Identical values in 2 tensors.\nThe names differ by a prefix/),
    ]);
    const advice = /add (.*)\.\n/.exec(out)[1].replaceAll('"', "");
    expect((await run(`diff ${paths} ${advice}`)).status).toBe(0);
  });

  test("a filter takes a name from before or after it is renamed", async () => {
    const { tensors } = await jsonOf(
      "diff a b --rename module.= --include fc --exclude *.bias --json",
    );
    expect(tensors.map(({ name, verdict }) => [name, verdict])).toEqual([["fc.weight", "close"]]);
  });

  test("a filter for an old name chooses its partner too", async () => {
    const { ok, tensors } = await jsonOf(
      "diff a b --rename module.= --include module --exclude module.fc.bias --json",
    );
    expect([ok, tensors.length]).toEqual([true, 1]);
  });

  test("comparing nothing is no all-clear", async () => {
    expectRefusal(await run("diff a b --include fc.wieght"), "matches no tensor");
    expectRefusal(await run("diff a b --exclude *"), "no tensor to compare");
  });
});
