import { writeNpy, writeSafetensors } from "tensorspec/files";
import { expectRefusal, installedCommand } from "../../support/command";
import { tensorOf } from "../../support/files";
import { checkpointPath } from "../../support/quantized";
import { reference, referenceBytes } from "../../support/reference";
import { savedPath } from "../../support/saved";
import { sendRange, serving } from "../../support/server";

const { start, finish, run, jsonOf, save } = installedCommand();

test("gives tensors, totals, metadata and statistics", async () => {
  await save({
    a: writeSafetensors(
      { w: tensorOf([0, 4, Number.NaN], "float16"), z: tensorOf([1], "complex64") },
      { by: "us" },
    ),
  });
  const { out } = await run("inspect a --stats");
  expect(out).toMatch(/^by +us\n/);
  expect(out).toMatch(/\nw +float16\[3\] +3 +6 B +0 +4 +2 +2 +1 +1 +0\n/);
  expect(out).toMatch(/safetensors: 2 tensors, 4 parameters, 14 B\n$/);
});

test("gives whole numbers in full", async () => {
  await save({ a: writeNpy(tensorOf([50256, 123456], "int32")) });
  expect((await run("inspect a --stats")).out).toMatch(/ 50256 +123456 +86856 +36600 /);
});

test("reads a URL", async () => {
  const { tensors } = reference("quant/expected").files.find(({ file }) => file === "tensors.gguf");
  const serve = (request, response) =>
    sendRange(request, response, referenceBytes("quant/tensors.gguf"));
  const answer = await serving(serve, (origin) => jsonOf(`inspect ${origin}/a.gguf --json`));
  expect(answer.tensors).toMatchObject(tensors.map(({ name, shape }) => ({ name, shape })));
});

test("asks for an opaque npy's dtype", async () => {
  await save({ a: writeNpy(tensorOf([1.5], "bfloat16")) });
  expectRefusal(await run("inspect a"), "--npy-dtype bfloat16");
  expect((await jsonOf("inspect a --npy-dtype bfloat16 --stats --json")).tensors[0].stats.max).toBe(
    1.5,
  );
});

test("counts a quantized weight's parameters, and its stored bytes", async () => {
  // 32 × 64 codes of 4 bits, 64 float16 scales, 64 zero points of 4 bits, and 64 int32 groups.
  const { out } = await run(["inspect", checkpointPath("gptq-4bit")]);
  expect(out).toMatch(/\nfc.weight +GPTQ int4\[32, 64\] +2,048 +1.44 kB\n/);
  expect(out).toMatch(/1 tensor, 2,048 parameters, 1.44 kB\n$/);
  expect((await run(["inspect", checkpointPath("gptq-4bit"), "--raw"])).out).toContain("4 tensors");
});

test.each([
  ["the hub", (origin) => origin, "Bearer hf_secret"],
  ["any other server", () => "", undefined],
])("HF_TOKEN and %s, which asks for a wait", (_, endpointOf, authorization) => {
  const serve = (request, response, count) =>
    count === 1
      ? response.writeHead(429, { "retry-after": "1" }).end()
      : sendRange(request, response, referenceBytes("quant/nested.gguf"));
  return serving(serve, async (origin, requests) => {
    const env = { HF_TOKEN: "hf_secret\n", HF_ENDPOINT: endpointOf(origin) };
    const { status, err } = await finish(start(["inspect", `${origin}/a.gguf`], env));
    expect([status, err]).toEqual([0, "tensorspec: Waiting 1 second, as the server asks.\n"]);
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([
      authorization,
      authorization,
    ]);
  });
});

test("shows a model's inputs and outputs, and only the tensors that are asked for", async () => {
  const { out } = await run(["inspect", savedPath("onnx", "plain.onnx"), "--include", "w"]);
  expect(out).toMatch(/^input +x +float32\[batch, 40\]$/m);
  expect(out).toMatch(/\nonnx: 1 of 5 tensors, 120 parameters/);
});
