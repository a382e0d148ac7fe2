// Each scheme against what its own library decodes. tests/reference/quantized has the recordings.

import { readdirSync, readFileSync } from "node:fs";
import { castTensor } from "tensorspec";
import { dequantized, openTensors } from "tensorspec/files";
import { assertClose } from "tensorspec/testing";
import { checkpointPath, recordedWeight, SCHEMES } from "../support/quantized";
import { sendRange, serving } from "../support/server";

const bytesOf = (scheme, name) => readFileSync(checkpointPath(scheme, name));
const filesOf = (scheme) =>
  readdirSync(checkpointPath(scheme)).map((name) => new File([bytesOf(scheme, name)], name));

async function expectRecorded(scheme, source) {
  const { name, tensor } = await recordedWeight(scheme);
  const stored = await openTensors(source);
  const weights = await dequantized(stored);
  expect(weights.tensors).toMatchObject([{ name, dtype: "float32", shape: tensor.shape }]);
  const { parts, byteLength } = weights.tensors[0].quantization;
  expect(parts.toSorted()).toEqual(stored.tensors.map((each) => each.name).sort());
  expect(byteLength).toBe(stored.tensors.reduce((sum, each) => sum + each.byteLength, 0));
  // bitsandbytes divides by 127 last, and we divide the scales.
  const ulps = scheme === "bnb-int8" ? 2 : 0;
  assertClose(await weights.read(name, { as: tensor.dtype }), tensor, { ulps });
}

test("every recorded scheme is tried", () => expect(SCHEMES.length).toBeGreaterThan(35));

describe.each(SCHEMES)("%s", (scheme) => {
  test("from its folder", () => expectRecorded(scheme, checkpointPath(scheme)));
  test("from its file", () => expectRecorded(scheme, checkpointPath(scheme, "model.safetensors")));
  test("from Files", () => expectRecorded(scheme, filesOf(scheme)));

  test("from a server", () => {
    const names = readdirSync(checkpointPath(scheme));
    const serve = (request, response) => {
      const name = request.url.slice(1);
      sendRange(request, response, names.includes(name) && bytesOf(scheme, name));
    };
    return serving(serve, (url) => expectRecorded(scheme, `${url}/model.safetensors`));
  });

  test("gives some of its rows", async () => {
    const { name, tensor } = await recordedWeight(scheme, { rows: [1, 2] });
    const weights = await dequantized(await openTensors(checkpointPath(scheme)));
    const rows = await weights.read(name, { rows: [1, 2] });
    assertClose(castTensor(rows, tensor.dtype), tensor, { ulps: 2 });
  });

  test("without its config.json, is right or refused", async () => {
    const lone = bytesOf(scheme, "model.safetensors");
    if (/^(gptq|mlx-\d|mlx-experts|compressed-int8|compressed-fp8-partial)/.test(scheme))
      await expect(openTensors(lone).then(dequantized)).toReject(
        "unsupported-dtype",
        /fc\..*config\.json/,
      );
    else await expectRecorded(scheme, lone);
  });
});

test("the signal that opened a URL does not stop its config.json later", () => {
  const serve = (request, response) => {
    const name = request.url.slice(1);
    sendRange(request, response, !name.startsWith("quantize") && bytesOf("gptq-4bit", name));
  };
  return serving(serve, async (url) => {
    const controller = new AbortController();
    const file = await openTensors(`${url}/model.safetensors`, { signal: controller.signal });
    controller.abort();
    expect((await dequantized(file)).tensors).toMatchObject([{ name: "fc.weight" }]);
  });
});

test("the settings may be given beside bytes", async () => {
  const file = await openTensors(bytesOf("gptq-4bit", "model.safetensors"));
  const config = JSON.parse(bytesOf("gptq-4bit", "config.json"));
  const { tensor } = await recordedWeight("gptq-4bit");
  const weights = await dequantized({ ...file, config });
  assertClose(await weights.read("fc.weight", { as: "float16" }), tensor, { ulps: 0 });
});

test("AutoGPTQ's own file of settings is read", async () => {
  const { quant_method, ...settings } = JSON.parse(
    bytesOf("gptq-v2", "config.json"),
  ).quantization_config;
  await expectRecorded("gptq-v2", [
    new File([bytesOf("gptq-v2", "model.safetensors")], "model.safetensors"),
    new File([JSON.stringify(settings)], "quantize_config.json"),
  ]);
});

test.each([
  ["a byte-order mark and CRLF", (json) => `\ufeff${json.replaceAll(",", ",\r\n")}`],
  ["Python's Infinity", (json) => json.replace("{", '{"limit": [-Infinity, NaN], "a": "NaN",')],
  ["the settings in text_config", (json) => `{"text_config": ${json}}`],
])("config.json may have %s", (_, change) =>
  expectRecorded("gptq-4bit", [
    new File([bytesOf("gptq-4bit", "model.safetensors")], "model.safetensors"),
    new File([change(String(bytesOf("gptq-4bit", "config.json")))], "config.json"),
  ]),
);

test("the result is no longer quantized, and the stored file is as it was", async () => {
  const stored = await openTensors(checkpointPath("awq"));
  const weights = await dequantized(stored);
  expect([stored.config.quantization_config.quant_method, weights.config]).toEqual(["awq", {}]);
  expect(stored.tensors).toHaveLength(3);
  expect((await dequantized(weights)).tensors).toEqual(weights.tensors);
  expect(await weights.readBytes("fc.weight")).toHaveLength(weights.tensors[0].byteLength);
});
