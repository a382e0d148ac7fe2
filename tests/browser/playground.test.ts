import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { cast } from "tensorspec";
import { writeNpy, writeSafetensors } from "tensorspec/files";
import { browse, paste } from "../support/browser";
import { projectPath } from "../support/reference";

// Served from a sub-path.
const visit = browse(() => projectPath("build"));
const open = (link = "", options = undefined) => visit(`site/${link}`, options);
const shows = (page, text) => page.getByText(text).first().waitFor();
const valuesOf = (page) =>
  page.getByRole("textbox").evaluateAll((inputs) => inputs.map((input) => input.value));
const MARKUP = "<img src=x onerror=alert(1)>";

describe("broadcast", () => {
  test("opens on an example, in under 120 kB", async () => {
    const page = await open();
    await shows(page, "The result is [4, 5, 3]");
    expect(await page.locator(".size small").allTextContents()).toEqual([
      "kept",
      "stretched",
      "kept",
      "added",
      "kept",
      "stretched",
    ]);
    expect(await page.locator("[data-label^=Gradient]").allTextContents()).toEqual([
      "axis 1",
      "axes 0, 2",
      "",
    ]);
    const loaded = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname),
    );
    const sizes = ["/site/index.html", ...loaded].map(
      (file) => gzipSync(readFileSync(projectPath("build", file))).length,
    );
    expect(sizes.reduce((a, b) => a + b)).toBeLessThan(120_000);
  });

  test("answers as you type, applies a fix by keyboard, and keeps it in the URL", async () => {
    const page = await open();
    await page.getByLabel("Shape A").fill("torch.Size([32, 10])");
    await page.getByLabel("Shape B").fill("(32,)");
    await shows(page, "axis -1 is 10 in A but 32 in B");
    await page.getByRole("button", { name: "Reshape [32] to [32, 1]" }).press("Enter");
    await page.getByRole("button", { name: "Add a shape" }).press("Enter");
    await page.reload();
    await shows(page, "The result is [32, 10]");
    expect(await valuesOf(page)).toEqual(["torch.Size([32, 10])", "[32, 1]", "[]"]);
  });

  test("fills the fields from a pasted message, or says that it holds no shapes", async () => {
    const page = await open();
    await paste(
      page.getByLabel("Shape A"),
      "ValueError: operands could not be broadcast together with shapes (2,3) (4,5)\n",
    );
    await shows(page, "do not broadcast");
    expect(await valuesOf(page)).toEqual(["[2, 3]", "[4, 5]"]);
    await paste(page.getByLabel("Shape B"), "Incompatible dimensions");
    await shows(page, "holds no shapes");
  });
});

test("check: types, diagnostics, completion, examples, and a way to the broadcast view", async () => {
  const page = await open("#check");
  await page.locator(".cm-lintRange-warning").waitFor();
  expect(await page.locator(".cm-type").allTextContents()).toContain("float32[batch, batch]");
  await page.getByRole("textbox").press("Control+End");
  await page.keyboard.type("z = tf.reduce_lo");
  await page.getByRole("option", { name: "tf.reduce_logsumexp" }).click();
  await page.keyboard.type("(x, 1)");
  await page.locator(".cm-note a").last().click();
  await shows(page, "both sides stretch, so every element");
  await page.getByRole("link", { name: "Check" }).click();
  await shows(page, "tf.reduce_logsumexp(x, 1)");
  await page.getByLabel("Example").selectOption("A conv net");
  await shows(page, "the inner sizes are 1352 and 1568");
  await page.getByLabel("Example").selectOption("Attention");
  await shows(page, "Nothing is wrong");
});

test("dtypes: flips a bit by keyboard, and compares promotions", async () => {
  const page = await open("#dtypes?value=1&a=int32&b=float32");
  await page.getByRole("toolbar", { name: "Bits of float16" }).getByRole("button").first().focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  expect(await valuesOf(page)).toEqual(["Infinity"]);
  await page.getByLabel("Number", { exact: true }).fill("1e-8");
  const row = (name) =>
    page
      .getByRole("row")
      .filter({ has: page.getByRole("rowheader", { name, exact: true }) })
      .innerText();
  expect(await row("float16")).toMatch(/underflow.*-5.96046448e-8\s+5.96046448e-8/s);
  expect([await row("numpy"), await row("tensorflow")]).toEqual([
    "numpy\tfloat64",
    "tensorflow\trefused",
  ]);
});

describe("weights", () => {
  async function load(blob, name = "model.safetensors") {
    const page = await open("#weights");
    await shows(page, "What a cast would lose");
    await page.getByLabel("Drop a file").setInputFiles({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(await blob.arrayBuffer()),
    });
    return page;
  }

  test("lists ten thousand tensors, as text, and says what a cast would lose", async () => {
    const tensor = { data: Float32Array.of(1e5, 1e-9, 1.0004, Number.NaN), shape: [4] };
    const page = await load(
      writeSafetensors(
        Object.fromEntries(Array.from({ length: 10_000 }, (_, i) => [`${MARKUP}${i}`, tensor])),
        { [MARKUP]: MARKUP },
      ),
    );
    await shows(page, "10,000 in all");
    await page.getByRole("listbox").press("End");
    await page.getByRole("heading", { name: `${MARKUP}9999` }).waitFor();
    expect(await page.getByRole("row", { name: /^float16/ }).innerText()).toBe(
      "float16\t1 (25%)\t1 (25%)\t0.0004",
    );
    expect([
      (await page.getByRole("option").count()) < 50,
      await page.locator("main img").count(),
    ]).toEqual([true, 0]);
  });

  test("asks for an opaque npy's dtype, and can be cancelled", async () => {
    const page = await load(
      writeNpy({ data: cast(new Float32Array(2e7), "bfloat16"), shape: [2e7], dtype: "bfloat16" }),
      "w.npy",
    );
    await page.getByLabel("They are").selectOption("bfloat16");
    await shows(page, "bfloat16[20000000]");
    await page.getByRole("button", { name: "Cancel" }).click();
    await shows(page, "Cancelled");
  });

  test("names a file that is something else", async () => {
    await shows(
      await load(new Blob(["version https://git-lfs.github.com/spec/v1\n"])),
      "Git LFS pointer",
    );
  });
});

test("full types: specializes an op, and marks where two types part", async () => {
  const page = await open("#types");
  await page.getByLabel("Op").selectOption("TensorListReserve");
  await page.getByLabel("element_dtype").fill("half");
  await shows(page, "Its output holds ARRAY[TENSOR[HALF]]");
  await page
    .getByLabel("Type A")
    .fill(
      "input 1:\ntype_id: TFT_ARRAY args { type_id: TFT_BOOL }\n is neither:\ntype_id: TFT_ARRAY args { type_id: TFT_INT8 }",
    );
  expect(await page.locator("mark").allTextContents()).toEqual(["BOOL", "INT8"]);
});

// Links that people have saved. Add to these, and never change one.
test.each([
  ["#broadcast?shape=%5Bn%2C+1%5D&shape=%28n%2C%29", "The result is [n, n]"],
  ["#check?code=x%3A+int8%5Bn%5D%0Ay+%3D+tf.tile%28x%2C+%5B2%5D%29", "int8[2*n]"],
  ["#dtypes?value=0.1&dtype=float8_e5m2&a=int8&b=uint8", "F8_E5M2"],
  ["#weights?tensor=norm.scale", "2,048"],
  ["#types?op=Shape&dtypes=int64&a=ANY&b=ANY", "SHAPE_TENSOR[INT64]"],
  [
    `#broadcast?shape=${encodeURIComponent(`["${MARKUP}"]`)}&shape=1`,
    `The result is ["${MARKUP}"]`,
  ],
])("%s opens", async (link, text) => shows(await open(link), text));

test.each([
  "#nowhere",
  "#broadcast?shape=1",
  "#broadcast?shape=%5B2%5D&shape=%E0%A",
  "#check?kode=1",
  "#dtypes?dtype=constructor",
  "#weights?tensor=none",
  "#types?op=None",
])("%s falls back to the example, with a notice", async (link) => {
  const page = await open(link);
  await shows(page, "That link is broken");
  expect(await page.getByRole("heading", { level: 1 }).count()).toBe(1);
});

describe.each([
  { colorScheme: "light", viewport: { width: 1200, height: 800 } },
  { colorScheme: "dark", viewport: { width: 340, height: 700 } },
])("$colorScheme, $viewport.width wide", (options) => {
  test.each([
    ["broadcast?shape=2,1,4&shape=3,5", "conflict"],
    ["check", "both sides stretch"],
    ["dtypes", "Neighbours"],
    ["weights", "What a cast would lose"],
    ["types", "Neither"],
  ])("#%s fits, and axe finds nothing serious", async (link, ready) => {
    const page = await open(`#${link}`, options);
    await page.getByText(ready).first().waitFor({ state: "attached" });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(
      options.viewport.width,
    );
  });
});
