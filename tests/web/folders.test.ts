// Which file of a folder is opened, on disk and as Files.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { dequantized, listCheckpoints, openTensors } from "tensorspec/files";
import { entry, safetensorsFile } from "../support/files";

const root = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
afterAll(() => rmSync(root, { recursive: true }));

const [INDEX, SHARD] = ["model.safetensors.index.json", "part.safetensors"];

const CODES = "codes.safetensors";

/** Each file has one tensor, of the file's own name. */
function contentOf(name) {
  if (name === INDEX) return JSON.stringify({ weight_map: { [SHARD]: SHARD } });
  return name.endsWith(".json")
    ? "{"
    : safetensorsFile({ [name]: entry(name === CODES ? "I8" : "U8", [1], 0, 1) }, 1);
}

function onDisk(names) {
  const folder = mkdtempSync(path.join(root, "model-"));
  for (const name of names) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), contentOf(name));
  }
  return folder;
}

const asFiles = (names) =>
  names.map((name) =>
    Object.assign(new File([contentOf(name)], path.basename(name)), {
      webkitRelativePath: `m/${name}`,
    }),
  );

describe.each([onDisk, asFiles])("%p", (sourceOf) => {
  test.each([
    ["transformers takes the file before the index", "model.safetensors", [INDEX, SHARD]],
    ["an index brings its shards", SHARD, [INDEX, "consolidated.safetensors"]],
    ["a variant is a copy", "model.safetensors", ["model.fp16.safetensors", "pytorch_model.bin"]],
    [
      "a trainer's state is no weights",
      "model.safetensors",
      ["optimizer.pt", "checkpoint-5/model.safetensors"],
    ],
    [
      "a pickle of the same name is a copy",
      "net.safetensors",
      ["net.pt", ".cache/old.safetensors"],
    ],
    [
      "nor is it beside an adapter",
      "adapter_model.safetensors",
      ["training_args.bin", "last-checkpoint/a.pt"],
    ],
    ["OpenCLIP has its own names", "open_clip_model.safetensors", ["open_clip_pytorch_model.bin"]],
    ["exports are copies", "model.safetensors", ["model.onnx", "tf_model.h5"]],
    [
      "a pickle is the model if it is alone",
      "pytorch_model.bin",
      ["training_args.bin", "optimizer.pt", "tf_model.h5"],
    ],
    ["an ONNX model's data is no other model", "net.onnx", ["weights.bin"]],
    ["a lone part is the model", "unet/a.safetensors", ["model_index.json"]],
  ])("%s", async (_, opened, others) => {
    const { tensors } = await openTensors(sourceOf([opened, ...others]));
    expect(tensors.map(({ name }) => name)).toEqual([opened]);
  });

  test.each([
    [["model.safetensors"], "model_mtp.safetensors"],
    [["model.safetensors"], "2_Dense/model.safetensors"],
    [["model.safetensors"], "mm_projector.bin"],
    [["model.safetensors"], "model.gguf"],
    [["best.pt"], "last.pt"],
    [["mean.npy"], "model.onnx"],
    [["model.onnx"], "decoder.onnx"],
    [["model.ema.safetensors"], "model.non_ema.safetensors"],
    [[INDEX, SHARD], "extra.safetensors"],
    [
      ["model_index.json", "text_encoder/model.safetensors"],
      "unet/diffusion_pytorch_model.safetensors",
    ],
  ])("%j with %s is refused", (names, other) =>
    expect(openTensors(sourceOf([...names, other]))).toReject("invalid-argument", other),
  );

  test("a broken config.json stops only the decoding of codes", async () => {
    const open = (name) => openTensors(sourceOf([name, "config.json"]));
    expect((await dequantized(await open("pixels.safetensors"))).tensors).toHaveLength(1);
    await expect(dequantized(await open(CODES))).toReject("invalid-file", "config.json");
  });
});

test("on disk, it says which files it reads", async () => {
  const folder = onDisk([INDEX, SHARD, "README.md"]);
  expect((await openTensors(folder)).paths).toEqual(
    [INDEX, SHARD].map((name) => path.join(folder, name)),
  );
});

test("model.safetensors may be just one of the shards", async () => {
  const shards = ["model.safetensors", SHARD];
  const index = JSON.stringify({
    weight_map: Object.fromEntries(shards.map((name) => [name, name])),
  });
  const files = [
    new File([index], INDEX),
    ...shards.map((name) => new File([contentOf(name)], name)),
  ];
  expect((await openTensors(files)).tensors.map(({ name }) => name)).toEqual(shards);
});

describe.each([onDisk, asFiles])("%p lists its checkpoints", (sourceOf) => {
  const numbered = [1, 2].map((part) => `big-0000${part}-of-00002.gguf`);
  test.each([
    ["an adapter comes after its model", ["model.safetensors", "adapter_model.safetensors"], []],
    [
      "copies count",
      ["model.safetensors", "pytorch_model.bin", "onnx/model.onnx"],
      ["config.json", "training_args.bin", "openvino/openvino_model.bin", "._a.safetensors"],
    ],
    ["an index stands for its shards", [INDEX, "unet/a.safetensors"], [SHARD]],
    ["numbered shards are one", [numbered[0], "small.gguf"], [numbered[1]]],
    ["a model's data is part of it", ["web/model.json", "other.bin"], ["web/group1-shard1of1.bin"]],
    ["a broken index is listed", ["a.safetensors.index.json"], ["README.md"]],
    ["there may be none", [], ["README.md", "config.json"]],
  ])("%s", async (_, wanted, others) => {
    const names = await listCheckpoints(sourceOf([...others, ...wanted].reverse()));
    expect(names.map((name) => name.replace(/^m\//, ""))).toEqual(wanted);
  });

  test("and opens the one that is named", async () => {
    const source = sourceOf(["model.safetensors", "adapter_model.safetensors"]);
    const [, checkpoint] = await listCheckpoints(source);
    const { tensors } = await openTensors(source, { checkpoint });
    expect(tensors.map(({ name }) => name)).toEqual(["adapter_model.safetensors"]);
    await expect(openTensors(source, { checkpoint: "../model.safetensors" })).rejects.toMatchObject(
      {
        code: "invalid-argument",
      },
    );
  });
});
