import { listOps } from "tensorspec/graph";
import { playground, shows } from "../support/browser";
import { reference } from "../support/reference";

const open = playground();

test("every op works as soon as it is picked", async () => {
  const page = await open("#types");
  const working = await page.getByLabel("Op", { exact: true }).evaluate((menu) =>
    [...menu.options]
      .map(({ value }) => value)
      .filter((name) => {
        menu.value = name;
        menu.dispatchEvent(new Event("change"));
        return menu.closest("section").querySelector(".callout.ok");
      }),
  );
  expect(working).toEqual(listOps().map(({ name }) => name));
});

test("reads any spelling of a dtype, and marks where two types part", async () => {
  const page = await open("#types");
  await page.getByLabel("Op", { exact: true }).selectOption("TensorListReserve");
  await page.getByLabel("element_dtype").fill("fp16");
  await shows(page, "Its output holds ARRAY[TENSOR[HALF]]");
  await page
    .getByLabel("Type A")
    .fill(
      "input 1:\ntype_id: TFT_ARRAY args { type_id: TFT_BOOL }\n is neither:\ntype_id: TFT_ARRAY args { type_id: TFT_INT8 }",
    );
  expect(await page.locator("mark").allTextContents()).toEqual(["BOOL", "INT8"]);
});

test.each([
  ["dtypes=qint8&b=ANY", "warning", "UNSET means"],
  ["b=TENSOR[", "error", "Type B."],
  ["a=]&b=ANY", "error", "Type A."],
  ["dtypes=nonsense&b=ANY", "error", "Unknown dtype"],
  ["dtypes=i8&b=ANY", "error", "could be"],
])("?%s is a %s, in a visitor's words", async (query, kind, text) => {
  const page = await open(`#types?${query}`);
  const words = await page.locator(`.callout.${kind}`).innerText();
  expect(words).toContain(text);
  expect(words).not.toMatch(/parseDType|listDTypes|dialect/);
});

test("an empty field is no error", async () => {
  const page = await open("#types?dtypes=&a=");
  await shows(page, "Type A is empty");
  expect(await page.locator(".callout").count()).toBe(0);
});

const warnings = reference("tensorflow/warnings");
const typesOn = (page) =>
  Promise.all(["A", "B"].map((name) => page.getByLabel(`Type ${name}`).inputValue()));

/** Through the clipboard, so that the browser's own events are seen. */
async function pasteInto(page, label, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByLabel(label).selectText();
  await page.keyboard.press("ControlOrMeta+v");
}

test("no single deletion in a text proto changes the other type", async () => {
  const proto =
    "type_id: TFT_PRODUCT\nargs {\n  type_id: TFT_BOOL\n}\nargs {\n  type_id: TFT_INT8\n}";
  const page = await open("#types?b=TENSOR[HALF]");
  const field = page.getByLabel("Type A");
  for (let end = 1; end <= proto.length; end++) {
    await field.evaluate(
      (area, [text, end]) => {
        area.value = text;
        area.focus();
        area.setSelectionRange(end, end);
      },
      [proto, end],
    );
    await page.keyboard.press("Backspace");
    const left = proto.slice(0, end - 1) + proto.slice(end);
    expect(await typesOn(page)).toEqual([left, "TENSOR[HALF]"]);
  }
});

test("a pasted log fills both types, says when it had more, and Back undoes it", async () => {
  const page = await open("#types?a=BOOL&b=INT8");
  await pasteInto(page, "Type B", warnings.logs.join("\n"));
  await shows(page, "Found 4 types in the message. These are the first two.");
  expect((await typesOn(page)).sort()).toEqual(
    ["FLOAT", "INT32"].map((id) => `OPTIONAL[PRODUCT[TENSOR[${id}]]]`),
  );
  await page.goBack();
  await shows(page, "BOOL is not a subtype of INT8");
});

test("two pasted text protos fill both types", async () => {
  const page = await open("#types");
  await pasteInto(page, "Type A", "type_id: TFT_BOOL\nand\ntype_id: TFT_INT8");
  await shows(page, "BOOL is not a subtype of INT8");
});

test("a warning that is cut short says so", async () => {
  const page = await open("#types?b=INT8");
  await pasteInto(page, "Type A", warnings.logs[0].split("TFT_INT32")[0]);
  await shows(page, "This warning is cut short");
  expect((await typesOn(page))[1]).toBe("INT8");
});

test("a real warning of an undeclared variant is explained, and gets no tick", async () => {
  const page = await open("#types?dtypes=");
  await pasteInto(page, "Type A", warnings.legacy);
  await page.locator(".callout.warning").getByText("nobody declared").waitFor();
  expect((await page.locator("mark").allTextContents()).sort()).toEqual([
    "TENSOR[INT32]",
    "TENSOR[LEGACY_VARIANT]",
  ]);
  expect(await page.locator(".callout.ok").count()).toBe(0);
});

test.each([
  ["ARRAY[TENSOR[LEGACY_VARIANT]]", "ARRAY[TENSOR[BOOL]]", "warning"],
  ["PRODUCT[BOOL, ARRAY[INT8]]", "PRODUCT[BOOL, TENSOR[LEGACY_VARIANT]]", "warning"],
  ["TENSOR[LEGACY_VARIANT]", "TENSOR[LEGACY_VARIANT]", "ok"],
  ["TENSOR[LEGACY_VARIANT]", "TENSOR[ANY]", "ok"],
  ["PRODUCT[TENSOR[LEGACY_VARIANT], BOOL]", "PRODUCT[INT8, INT8]", "error"],
])("%s against %s is a %s", async (a, b, kind) => {
  const page = await open(`#types?dtypes=&a=${a}&b=${b}`);
  expect(await page.locator(".callout").getAttribute("class")).toBe(`callout ${kind}`);
});

test("a list of dtypes is read however it was printed", async () => {
  const page = await open("#types");
  for (const text of [
    "[DT_FLOAT, DT_INT64]",
    "output_types=[DT_FLOAT, DT_INT64]",
    "(tf.float32, tf.int64,)",
    "['<f4', '<i8']",
    "[<dtype: 'float32'>, <dtype: 'int64'>]",
    "[dtype('float32'), dtype('int64')]",
    "{'image': tf.float32, 'label': tf.int64}",
    '{"list": {"type": ["DT_FLOAT", "DT_INT64"]}}',
    'attr { key: "output_types" value { list { type: DT_FLOAT type: DT_INT64 } } }',
    "(TensorSpec(shape=(None, 28), dtype=tf.float32, name=None), TensorSpec(shape=(), dtype=tf.int64, name=None))",
  ]) {
    await page.getByLabel("output_types").fill(text);
    expect([text, await page.locator(".callout").first().innerText()]).toEqual([
      text,
      "✓ Its output holds DATASET[PRODUCT[TENSOR[FLOAT], TENSOR[INT64]]]",
    ]);
  }
});
