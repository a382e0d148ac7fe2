// `convert` from PyTorch's and other libraries' files, and to GGUF.

import { readFileSync } from "node:fs";
import { openTensors, streamGguf, writeSafetensors } from "tensorspec/files";
import { encodeBlocks } from "tensorspec/quant";
import { expectRefusal, installedCommand } from "../../support/command";
import { recordedFile, tensorOf } from "../../support/files";
import { checkpointPath } from "../../support/quantized";
import { reference } from "../../support/reference";
import { rowsOf, savedPath } from "../../support/saved";

const { run, jsonOf, save, pathOf, listing } = installedCommand();

const opened = (name) => openTensors(pathOf(name));
const namesIn = async (name) => (await opened(name)).tensors.map((each) => each.name).sort();
const waves = (shape, scale = 1) => ({
  shape,
  data: new Float32Array(shape.reduce((a, b) => a * b)).map((_, i) => scale * ((i % 97) - 40)),
});

test.each([
  ["torch", "training-2.ckpt"],
  ["onnx", "plain.onnx"],
  ["keras", "deep.weights.h5"],
])("without --dtype, %s's tensors are kept as they are", async (library, name) => {
  expect((await run(["convert", savedPath(library, name), "out"])).status).toBe(0);
  expect((await rowsOf(await opened("out"))).sort()).toEqual(
    reference(`saved/${library}`)[name].tensors.sort(),
  );
});

test("a checkpoint's plain values are kept, with the mark that transformers looks for", async () => {
  await run(["convert", savedPath("torch", "training-2.ckpt"), "out"]);
  expect((await opened("out")).metadata).toMatchObject({ format: "pt", epoch: "3" });
});

test("codes stay codes only where their scales come with them", async () => {
  await run(["convert", checkpointPath("gptq-4bit"), "a"]);
  await run(["convert", savedPath("tfjs", "quantized"), "b"]);
  expect(await namesIn("a")).toContain("fc.qweight");
  expect((await opened("b")).tensors.find(({ name }) => name === "first/kernel").dtype).toBe(
    "float32",
  );
});

test("a weight that is chosen brings its scales", async () => {
  await run(["convert", checkpointPath("gptq-4bit"), "out", "--include", "fc.weight"]);
  expect(await namesIn("out")).toEqual(["fc.g_idx", "fc.qweight", "fc.qzeros", "fc.scales"]);
});

test("takes some tensors, under other names", async () => {
  const convert = (...options) =>
    run(["convert", savedPath("torch", "training-2.ckpt"), "out", "--force", ...options]);
  const { out } = await convert(
    "--include",
    "model",
    "--include",
    "optimizer.*",
    "--exclude",
    "*.step",
    "--rename",
    "^model.=",
    "--rename",
    "exp_avg=m",
  );
  expect(out).toContain("Left out 4 tensors.");
  expect(await namesIn("out")).toEqual(["optimizer.state.0.m", "optimizer.state.0.m_sq", "weight"]);
  expectRefusal(await convert("--include", "mod"), "--include mod matches no tensor");
  expectRefusal(await convert("--rename", "columns=mean"), "the name mean");
  expectRefusal(await convert("--rename", "model"), "OLD=NEW");
});

test("drops no tensor that it can't read, unless it is told to", async () => {
  const input = savedPath("torch", "odd.pt");
  expectRefusal(await run(["convert", input, "out"]), "add --exclude");
  expect((await run(["convert", input, "out", "--include", "plain"])).status).toBe(0);
});

test.each(["1", "3"])(
  "encodes matrices of whole blocks on %s threads, and says what stays",
  async (threads) => {
    const tensors = {
      large: waves([9000, 256]),
      small: waves([2, 256]),
      ragged: waves([2, 48]),
      bias: waves([256]),
    };
    await save({ in: writeSafetensors({ ...tensors, ids: tensorOf([7], "int32") }) });
    const { out } = await run(`convert in out.gguf --dtype q8_0 --threads ${threads}`);
    expect(out).toMatch(
      /2 tensors as q8_0, and 3 copied.\nThese stay floats: 1 vector, and 1 whose rows.*\nIt holds only tensors/,
    );
    const file = await opened("out.gguf");
    for (const name of ["large", "small"])
      expect(
        Buffer.compare(await file.readBytes(name), encodeBlocks(tensors[name].data, "q8_0")),
      ).toBe(0);
    for (const name of ["ragged", "bias"])
      expect((await file.read(name)).data).toEqual(tensors[name].data);
  },
);

test("without --dtype, a GGUF file is copied byte for byte", async () => {
  await run(["convert", recordedFile("tensors.gguf"), "out.gguf"]);
  expect(readFileSync(pathOf("out.gguf")).equals(readFileSync(recordedFile("tensors.gguf")))).toBe(
    true,
  );
});

test("a model for llama.cpp keeps its metadata's types, and the floats that it needs", async () => {
  const names = ["blk.0.ffn_up.weight", "blk.0.ffn_gate_inp.weight", "position_embd.weight"];
  const tensors = names.map((name) => ({
    name,
    type: "float32",
    shape: [2, 256],
    data: () => waves([2, 256]),
  }));
  const metadata = { "general.architecture": "llama", "general.file_type": 0, odd: 2 };
  await save({ in: await new Response(streamGguf(tensors, metadata, { odd: "float64" })).blob() });
  await run("convert in out.gguf --dtype Q4_K");
  const file = await opened("out.gguf");
  expect(file.tensors.map(({ rawDType }) => rawDType)).toEqual(["Q4_K", "F32", "F32"]);
  expect([file.metadata["general.file_type"], file.metadataTypes.odd]).toEqual([14, "float64"]);
});

test("stops for values that blocks can't hold, and leaves nothing", async () => {
  const infinite = waves([200, 256]);
  infinite.data[40_000] = -Infinity;
  await save({
    tiny: writeSafetensors({ w: waves([2, 32], 1e-9) }),
    mask: writeSafetensors({ w: infinite }),
  });
  expectRefusal(
    await run("convert tiny out.gguf --dtype q8_0"),
    "2 of its 2 blocks would become 0",
  );
  expectRefusal(await run("convert mask out.gguf --dtype q8_0"), "index 40000 is not finite");
  expectRefusal(await run("convert mask out --dtype q8_0"), "end OUT in .gguf");
  expectRefusal(await run("convert mask out.gguf --dtype q4_k_m"), "q4_k, q5_k");
  expect(listing()).toEqual(["mask", "tiny"]);
  expect(await jsonOf("convert tiny out.gguf --dtype q8_0 --allow-underflow --json")).toMatchObject(
    { converted: 1 },
  );
});
