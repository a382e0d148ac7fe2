import "@tensorflow/tfjs-backend-cpu";
import { enableProdMode, io } from "@tensorflow/tfjs-core";
import { dequantized, openTensors } from "tensorspec/files";
import { refusal, savedBytes, savedFiles, savedPath } from "../support/saved";

// Otherwise it prints advice about its backends.
enableProdMode();

async function loadedByTfjs(folder, name) {
  const json = JSON.parse(savedBytes("tfjs", `${folder}/${name}`).toString());
  const weights = {};
  for (const { paths, weights: specs } of json.weightsManifest ?? json) {
    const bytes = Uint8Array.from(
      Buffer.concat(paths.map((path) => savedBytes("tfjs", `${folder}/${path}`))),
    );
    Object.assign(weights, io.decodeWeights(bytes.buffer, specs));
  }
  return weights;
}

test.each([
  ["layers", "model.json"],
  ["graph", "model.json"],
  ["quantized", "model.json"],
  ["manifest", "weights_manifest.json"],
])("%s has the weights that TensorFlow.js loads", async (folder, name) => {
  const file = await dequantized(await openTensors(savedPath("tfjs", folder, name)));
  const loaded = await loadedByTfjs(folder, name);
  expect([file.format, file.tensors.map((each) => each.name)]).toEqual([
    "tfjs",
    Object.keys(loaded),
  ]);
  for (const [key, tensor] of Object.entries(loaded).filter(
    ([, { dtype }]) => dtype !== "string",
  )) {
    const { dtype, shape, data } = await file.read(
      key,
      folder === "quantized" ? { as: "float32" } : {},
    );
    expect([key, dtype, shape, [...data]]).toEqual([
      key,
      tensor.dtype,
      tensor.shape,
      [...tensor.dataSync()],
    ]);
  }
});

test("openTensors gives the codes, as they are stored", async () => {
  const { tensors } = await openTensors(savedFiles("tfjs", "quantized"));
  expect(tensors.map(({ dtype }) => dtype)).toEqual(["uint8", "float16", "uint16", "float16"]);
});

test("a layers model says its inputs, and a graph model its outputs too", async () => {
  const inputs = [{ name: "first_input", dtype: "float32", shape: [null, 4] }];
  expect((await openTensors(savedPath("tfjs", "layers"))).inputs).toEqual(inputs);
  expect(await openTensors(savedPath("tfjs", "graph"))).toMatchObject({
    inputs,
    outputs: [{ name: "last", dtype: "float32", shape: [null, 2] }],
  });
});

const [first, second, model] = savedFiles("tfjs", "layers");
const modelWith = async (old, text) =>
  new File([(await model.text()).replace(old, text)], model.name);

test.each([
  ["a missing shard", async () => [first, model], "unreadable-source", second.name],
  [
    "a short shard",
    async () => [first, new File(["a"], second.name), model],
    "invalid-file",
    "truncated",
  ],
  [
    "a long shard",
    async () => [first, new File([second, "a"], second.name), model],
    "invalid-file",
    "calls for 92 bytes",
  ],
  [
    "a shard elsewhere",
    async () => [first, second, await modelWith(first.name, "../a")],
    "invalid-file",
    "beside or below",
  ],
  [
    "an unknown dtype",
    async () => [first, second, await modelWith(/"float32"}]/g, '"float3"}]')],
    "invalid-file",
    "float3",
  ],
])("refuses %s", async (_, files, code, words) =>
  expect(openTensors(await files())).rejects.toMatchObject(refusal(code, words)),
);

test("opens the two files that a browser saves", async () => {
  const json = JSON.parse(await model.text());
  json.weightsManifest[0].paths = ["./mine.weights.bin"];
  const files = [
    new File([JSON.stringify(json)], "mine.json"),
    new File([first, second], "mine.weights.bin"),
  ];
  expect((await openTensors(files)).tensors).toHaveLength(4);
});
