import { writeNpy, writeSafetensors } from "tensorspec/files";
import { goTo, MARKUP, PHONE, shows } from "../support/browser";
import { recordedFile, tensorOf } from "../support/files";
import { checkpointPath } from "../support/quantized";
import { reference } from "../support/reference";
import { choose, factOf, leavesOf, rowOf, weightsView } from "../support/weights";

const { open, load } = weightsView();

test("lists ten thousand tensors, as text, and says what a cast would lose", async () => {
  const tensor = tensorOf([1e5, 1e-9, 1.0004, Number.NaN], "float32");
  const tensors = Object.fromEntries(
    Array.from({ length: 10_000 }, (_, i) => [`${MARKUP}${i}`, tensor]),
  );
  const page = await load(writeSafetensors(tensors, { [MARKUP]: MARKUP }));
  await shows(page, "10,000 tensors, 40,000 parameters, 160 kB");
  await page.getByRole("button", { name: "Show more (9,900 left)" }).click();
  expect((await leavesOf(page)).length).toBe(200);
  await page.getByLabel("Filter").fill("9999");
  await page.locator(".leaf").click();
  await page.getByRole("heading", { name: `${MARKUP}9999` }).waitFor();
  expect(await rowOf(page, "float16")).toBe("float16\t1 (25%)\t1 (25%)\t0.0004");
  expect(await page.locator("main img").count()).toBe(0);
});

test("names are a tree in natural order, with totals, and are filtered by words", async () => {
  const names = [10, 2, 12].flatMap((layer) =>
    ["mlp.up", "attn.q"].map((part) => `model.language_model.layers.${layer}.${part}`),
  );
  const page = await load(
    writeSafetensors(Object.fromEntries(names.map((name) => [name, tensorOf([1, 2], "float16")]))),
  );
  await shows(page, "model.language_model.layers 12 · 24 B");
  expect(await leavesOf(page)).toEqual([3, 2, 1, 0, 5, 4].map((index) => names[index]));
  await page.getByLabel("Filter").fill("Q 2 layers");
  expect(await leavesOf(page)).toEqual([names[3]]);
  await page.getByLabel("Filter").fill("layers.1");
  expect(await leavesOf(page)).toEqual([]);
});

test.each([
  [996, 1000, "996 (99.6%)"],
  [99_999, 100_000, "99,999 (over 99.9%)"],
])("%d of %d is not 100%%", async (zeros, count, text) => {
  const page = await load(writeNpy(tensorOf(Array(count).fill(1).fill(0, 0, zeros), "float32")));
  await shows(page, text);
});

test.each([
  ["Greatest", "1.000000119", tensorOf([1, 1 + 2 ** -23], "float32")],
  ["Mean", "5625737.3", tensorOf([16_777_217, 100_000, -5], "int32")],
  ["Deviation", "3e-299", tensorOf([3e-299, -3e-299], "float64")],
])("%s is given as %s", async (name, text, tensor) => {
  const page = await load(writeNpy(tensor), "w.npy");
  await shows(page, "The array");
  expect((await factOf(page, name)).slice(0, text.length)).toBe(text);
});

test("Back returns to the file before", async () => {
  const page = await load(recordedFile("aligned.gguf"));
  await shows(page, "3 tensors,");
  await choose(page, new Blob([]));
  await shows(page, "The file is empty");
  await page.goBack();
  await shows(page, "3 tensors,");
  expect(page.url()).not.toContain("aligned");
});

test("64-bit integers are measured exactly", async () => {
  const page = await load(writeNpy(tensorOf([2n ** 53n + 1n], "int64")));
  await shows(page, "9007199254740993");
  expect(await rowOf(page, "float32")).toBe("float32\tnone\tnone\t1");
});

test("a constant has no histogram, and a narrow range has ticks that differ", async () => {
  const page = await load(writeNpy(tensorOf([1, 1], "float32")));
  await shows(page, "Every finite value is 1.");
  await choose(page, writeNpy(tensorOf([1, 1.00001], "float32")));
  await shows(page, "1, 1.00001");
  const ticks = await page.locator(".across").allTextContents();
  expect([ticks[0], ticks.at(-1), new Set(ticks).size]).toEqual(["1", "1.00001", ticks.length]);
});

test("gives the mean and the deviation, and keeps the file while another view is shown", async () => {
  const page = await load(writeNpy(tensorOf([2, 4, 4, 4, 5, 5, 7, 9], "float32")), "mine.npy");
  await shows(page, "2, 4, 4, 4, 5, 5, …");
  await goTo(page, "Dtypes");
  await shows(page, "Next above");
  await goTo(page, "Weights");
  await shows(page, "mine.npy");
  expect([await factOf(page, "Mean"), await factOf(page, "Deviation")]).toEqual(["5", "2"]);
});

test("small weights are quantized with scales", async () => {
  // Each is one of float4's values times 2^-20, so MXFP4 holds them all, as a plain cast would none.
  const values = Array.from(
    { length: 256 },
    (_, i) => [0.5, -1, 1.5, 2, -3, 4, 6, 0][i % 8] * 2 ** -20,
  );
  const page = await load(writeNpy(tensorOf(values, "float32")), "small.npy");
  await shows(page, "small.npy");
  expect((await rowOf(page, "MXFP4")).split(/\s+/)).toEqual(["MXFP4", "4.25", "0%", "0"]);
  expect(await rowOf(page, "GGUF q4_k")).toMatch(/\t4\.5\t/);
});

test("the histogram arrives before the losses", async () => {
  const page = await open("#weights", {
    script: () => {
      window.seen = new Set();
      new MutationObserver(() => {
        const parts = [".histogram", ".losses table"].map(
          (part) => document.querySelector(part) !== null,
        );
        window.seen.add(String(parts));
      }).observe(document, { childList: true, subtree: true });
    },
  });
  await shows(page, "What quantizing would lose");
  expect(await page.evaluate("[...seen]")).toEqual(["false,false", "true,false", "true,true"]);
});

const SHARDS = [1, 2, 3].map((part) => `model-0000${part}-of-00003.safetensors`);

test.each(["tensors.gguf", "deflated.npz"])("opens %s", async (name) => {
  const { tensors } = reference("quant/expected").files.find(({ file }) => file === name);
  const page = await load(recordedFile(name));
  await shows(page, `${tensors.length} tensors,`);
});

test("opens shards together, and says which is missing", async () => {
  const page = await load(SHARDS.map(recordedFile));
  await shows(page, "6 tensors,");
  await choose(page, ["model.safetensors.index.json", ...SHARDS.slice(1)].map(recordedFile));
  const words = await page.locator(".callout.error").innerText();
  expect(words).toMatch(/model-00001-of-00003.*Choose all of a checkpoint’s files together/);
  expect(words).not.toMatch(/pass/i);
});

test("an opaque npy is offered the types of its width, in a menu that stays", async () => {
  const page = await load(writeNpy(tensorOf([1.5], "bfloat16")), "w.npy");
  const menu = page.getByLabel("They are");
  await menu.focus();
  expect((await menu.locator("option").allTextContents()).sort()).toEqual([
    "Choose…",
    "bfloat16",
    "float16",
    "int16",
    "uint16",
  ]);
  for (const [dtype, value] of [
    ["bfloat16", "1.5"],
    ["float16", "1.9375"],
  ]) {
    await page.keyboard.press("ArrowDown");
    expect(await menu.inputValue()).toBe(dtype);
    await shows(page, `Every finite value is ${value}.`);
  }
});

test("the same file can be chosen twice", async () => {
  const page = await load(recordedFile("aligned.gguf"));
  await shows(page, "3 tensors,");
  expect(await page.getByLabel("Drop a file").inputValue()).toBe("");
  await page.getByRole("button", { name: "Use the sample" }).click();
  await shows(page, "5 tensors,");
  await choose(page, recordedFile("aligned.gguf"));
  await shows(page, "3 tensors,");
});

test("can be cancelled, and run again", async () => {
  // The first analysis never reaches the worker, so it is still running however fast the machine is.
  const page = await open("#weights", {
    script: () => {
      const { postMessage } = Worker.prototype;
      let analyses = 0;
      Worker.prototype.postMessage = function (message) {
        if (message.request.kind !== "analyse" || analyses++ > 0) postMessage.call(this, message);
      };
    },
  });
  await page.getByRole("heading", { name: "attention.weight" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Run again" }).click();
  await shows(page, "What a cast would lose");
});

test("on a phone, choosing a tensor brings its result into view, and the focus with it", async () => {
  const page = await open("#weights", PHONE);
  await page.getByTitle("norm.scale").press("Enter");
  const { y } = await page.locator("h2:focus", { hasText: "norm.scale" }).boundingBox();
  expect([y >= 0, y < 100]).toEqual([true, true]);
});

test("names a file that is something else", async () => {
  await shows(
    await load(new Blob(["version https://git-lfs.github.com/spec/v1\n"])),
    "Git LFS pointer",
  );
});

test("a quantized model shows its weights, or says why it can't", async () => {
  const [weights, config] = ["model.safetensors", "config.json"].map((name) =>
    checkpointPath("gptq-4bit", name),
  );
  const page = await load([weights, config]);
  await shows(page, "1 tensor, 2,048 parameters");
  await shows(page, "GPTQ int4[32, 64]");
  await choose(page, [weights]);
  await shows(page, /stored codes and scales.*config\.json/);
  expect(await leavesOf(page)).toHaveLength(4);
});

describe("errors are those of the whole tensor", () => {
  /** The relative error in percent, and the worst error. */
  async function errorsOf(shape, outliers, format = "int8, scaled by row") {
    const data = new Float32Array(shape.reduce((a, b) => a * b)).fill(1);
    for (const [index, value] of outliers) data[index] = value;
    const page = await load(writeNpy({ data, shape }));
    await shows(page, "The array");
    return (await rowOf(page, format)).split(/\s+/).slice(-2).map(parseFloat);
  }

  // A row that holds 1016 has a scale of 8 in int8, so its ones become 0. Other rows lose nothing.
  const percentLost = (lost, count, outliers = 1) =>
    Number((100 * Math.sqrt(lost / (count - outliers + outliers * 1016 ** 2))).toPrecision(3));
  const LONG = 2 ** 20 + 1001;

  test.each([
    ["one outlier among many rows", [21_001, 100], [1_234_567], 99],
    ["an outlier at the end of a long vector", [LONG], [LONG - 1], LONG - 1],
    ["long rows keep their own scales", [3, 400_001], [400_001], 400_000],
    ["a convolution's row is one output's", [5, 4, 3, 3], [40], 35],
  ])("%s", async (_, shape, places, lost) => {
    const count = shape.reduce((a, b) => a * b);
    const outliers = places.map((index) => [index, 1016]);
    expect(await errorsOf(shape, outliers)).toEqual([percentLost(lost, count), 1]);
  });

  test("NVFP4 has one outer scale for all of it", async () => {
    // The outer scale is then 2^20 / 2688. A block of ones would need an inner one of 0.0004, but
    // float8's least is 2^-9. So their scale is 16/21, and each becomes 1.5 times that, or 8/7.
    const [, worst] = await errorsOf(
      [4096, 32],
      Array.from({ length: 16 }, (_, i) => [i, 2 ** 20]),
      "NVFP4",
    );
    expect(worst).toBeCloseTo(1 / 7, 2);
  });
});

test.each([
  [1e6, "large", "small"],
  [1e-12, "small", "large"],
])("weights of %d are called too %s", async (size, word, other) => {
  const values = Array.from({ length: 256 }, (_, i) => size * Math.sin(i));
  const page = await load(writeNpy(tensorOf(values)));
  await shows(page, `these weights are too ${word} for`);
  expect(await page.getByText(`too ${other}`).count()).toBe(0);
  expect(await rowOf(page, "int8,")).not.toContain("too");
});

test("the filter takes any spelling of a type, and tells it from longer names", async () => {
  const dtypes = ["bfloat16", "float16", "float64", "float8_e4m3fn", "int8", "int16", "uint8"];
  const tensors = dtypes.map((dtype, i) => ["ABCDEFG"[i], tensorOf([1], dtype)]);
  const page = await load(writeSafetensors(Object.fromEntries(tensors)));
  await shows(page, "7 tensors,");
  for (const [word, names] of Object.entries({
    float16: "B",
    F16: "B",
    half: "B",
    "torch.float16": "B",
    BF16: "A",
    bfloat: "A",
    float6: "",
    fp8: "D",
    e4m3: "D",
    int8: "E",
    int: "EF",
    U8: "G",
    h: "",
    "(": "",
  })) {
    await page.getByLabel("Filter").fill(word);
    expect([word, (await leavesOf(page)).join("")]).toEqual([word, names]);
  }
});

test("every key of the metadata is counted and can be read, however long", async () => {
  const long = `${"word ".repeat(100)}end`;
  const entries = Array.from({ length: 630 }, (_, i) => [`key${i}`, i === 629 ? long : "text"]);
  const page = await load(writeSafetensors({ w: tensorOf([1]) }, Object.fromEntries(entries)));
  await page.getByText("Metadata (630)").click();
  await page.getByRole("button", { name: "Show more (130 left)" }).click();
  expect(await page.locator(".entries li").count()).toBe(630);
  await page.getByText("503 characters").click();
  await shows(page, long);
});
