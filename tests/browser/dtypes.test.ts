import Big from "big.js";
import { PHONE, playground, shows, valuesOf } from "../support/browser";
import { expectAllAgree, reference } from "../support/reference";

const open = playground();
const rowOf = (page, name) =>
  page.locator(".formats tr").filter({ has: page.getByText(name, { exact: true }) });
const bitOf = (page, name, bit) => rowOf(page, name).getByLabel(`Bit ${bit},`);

const figuresOn = (page) =>
  page.locator(".formats tbody tr").evaluateAll((rows) =>
    Object.fromEntries(
      rows.map((row) => {
        const [name, hex, stored, error, note] = [
          "th button",
          "th small",
          "td span",
          "td:last-child",
          ".tag",
        ].map((part) => row.querySelector(part)?.textContent);
        return [name, { hex, stored, error, note }];
      }),
    ),
  );

/** One spelling for each number. */
const exactly = (text) => (/^-?\d/.test(text) ? new Big(text).toExponential() : text);

test("every figure is that of NumPy and ml_dtypes, to the last digit", async () => {
  const page = await open("#dtypes");
  for (const [text, formats] of Object.entries(reference("digits/figures"))) {
    await page.getByLabel("Number", { exact: true }).fill(text);
    const shown = await figuresOn(page);
    for (const [name, { hex, stored, error }] of Object.entries(formats)) {
      const got = shown[name];
      const wanted = error === null ? "–" : new Big(error).eq(0) ? "exact" : exactly(error);
      expect([text, name, got.hex, exactly(got.stored), exactly(got.error)]).toEqual([
        text,
        name,
        hex,
        exactly(stored),
        wanted,
      ]);
    }
  }
});

test.each([
  ["65520", "int16", "-16", "wrapped"],
  ["18446744073709551617", "uint8", "1", "wrapped"],
  ["65520.0", "int16", "32767", "saturated"],
  ["-2.5", "int8", "-2", "truncated"],
  ["1e400", "float64", "Infinity", "overflow"],
  ["1e-400", "float64", "0", "underflow"],
  ["1e-7", "float16", "1.1920928955078125e-7", "subnormal"],
])("%s in %s is %s, and %s", async (value, name, stored, note) => {
  const page = await open(`#dtypes?value=${value}`);
  await shows(page, "a typed integer wraps");
  expect((await figuresOn(page))[name]).toMatchObject({ stored, note });
});

test("a flipped bit is the only one to change, even in a NaN, and after a reload", async () => {
  const page = await open("#dtypes?value=65520");
  await bitOf(page, "float16", 0).click();
  await page.reload();
  await shows(page, "These bits are set aside for NaN");
  expect((await figuresOn(page)).float16.hex).toBe("0x7c01");
  await page.goBack();
  await page.getByText("These bits are set aside").waitFor({ state: "detached" });
  expect(await valuesOf(page)).toEqual(["65520"]);
});

test.each([{}, PHONE])("two clicks at one point undo each other: %j", async (options) => {
  for (const [value, name, bit] of [
    ["1.25", "float16", 14],
    ["1", "bfloat16", 13],
    ["0.1", "int8", 0],
  ]) {
    const page = await open(`#dtypes?value=${value}`, options);
    const flip = bitOf(page, name, bit);
    await flip.scrollIntoViewIfNeeded();
    const [before, box] = [(await figuresOn(page))[name].hex, await flip.boundingBox()];
    await page.mouse.click(box.x + 8, box.y + 12);
    expect(Number((await figuresOn(page))[name].hex)).toBe(Number(before) ^ (1 << bit));
    expect(Math.abs((await flip.boundingBox()).y - box.y)).toBeLessThanOrEqual(1);
    await page.mouse.click(box.x + 8, box.y + 12);
    expect((await figuresOn(page))[name].hex).toBe(before);
  }
});

test("flips a bit by keyboard", async () => {
  const page = await open("#dtypes?value=1");
  await bitOf(page, "float16", 15).focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  expect(await valuesOf(page)).toEqual(["Infinity"]);
});

test.each([
  [
    "0.1",
    "bfloat16",
    "(−1)0 × 2123 − 127 × (1 + 77 / 27)= 0.10009765625",
    ["0.099609375", "0.1005859375"],
  ],
  ["-0.5", "float4_e2m1fn", "(−1)1 × 21 − 1 × (0 + 1 / 21)= -0.5", ["-1", "0"]],
  ["-128", "int8", "128 − 28= -128", ["none", "-127"]],
])("shows how %s is made in %s, and its neighbours", async (value, dtype, formula, neighbours) => {
  const page = await open(`#dtypes?value=${value}&dtype=${dtype}`);
  expect(await page.locator(".formula").textContent()).toBe(formula);
  expect(await page.locator(".number-line dd").allTextContents()).toEqual(neighbours);
});

test("an empty field is no error, but other text is", async () => {
  const page = await open("#dtypes?value=");
  await shows(page, "Type a number");
  expect(await page.locator(".callout.error").count()).toBe(0);
  await page.getByLabel("Number", { exact: true }).fill("1e999999999");
  await page.locator(".callout.error").getByText("2,000 digits").waitFor();
});

test("folds the rare formats away, and says whose each promotion rule is", async () => {
  const page = await open("#dtypes?a=int32&b=float32");
  expect(await page.getByRole("row", { name: /^jax-x32/ }).innerText()).toMatch(
    /float32\s+JAX as it comes/,
  );
  expect(await page.getByRole("row", { name: /^numpy/ }).innerText()).toMatch(/float64/);
  expect([
    await rowOf(page, "float16").isVisible(),
    await rowOf(page, "uint4").isVisible(),
  ]).toEqual([true, false]);
});

test("a large error is not rounded to zeros", async () => {
  const page = await open("#dtypes?value=65520.0");
  expect(await rowOf(page, "int16").locator("td:last-child").textContent()).toBe("-3.28e+4");
});

test("every sum is that of the real library", async () => {
  const page = await open("#dtypes");
  const { frameworks } = reference("numeric/additions");
  // One of each kind of dtype. The library's own tests have every pair.
  const names = "bool int4 int8 uint16 float8_e4m3fn bfloat16 float32 qint8 string variant".split(
    " ",
  );
  const shown = await page.getByLabel("First").evaluate((first, names) => {
    const section = first.closest("section");
    const second = section.querySelectorAll("select")[1];
    return names.flatMap((a) =>
      names.flatMap((b) => {
        [first.value, second.value] = [a, b];
        second.dispatchEvent(new Event("change"));
        return Array.from(section.querySelectorAll("tbody tr"), ({ cells: [rules, sum] }) => [
          rules.textContent,
          a,
          b,
          sum.textContent,
        ]);
      }),
    );
  }, names);
  expectAllAgree(shown, ([rules, a, b, sum]) => {
    const { operands, table } = frameworks[rules];
    return [sum, table[operands.indexOf(a)]?.[operands.indexOf(b)] ?? "refused"];
  });
});

test.each([
  ["float16", 15, "-NaN", "0xffc00000"],
  ["float8_e4m3fn", 7, "-NaN", "0xffc00000"],
  ["float16", 0, "NaN", "0x7fc00000"],
])("flipping %s's bit %d gives %s in the other formats", async (name, bit, text, hex) => {
  const page = await open("#dtypes?value=nan");
  await bitOf(page, name, bit).click();
  expect([await valuesOf(page), (await figuresOn(page)).float32.hex]).toEqual([[text], hex]);
});

test("a format says when it has no -0", async () => {
  const page = await open("#dtypes?value=-0");
  await shows(page, "a typed integer wraps");
  const { float16, float8_e4m3fnuz } = await figuresOn(page);
  expect([float16.note, float8_e4m3fnuz.note]).toEqual([undefined, "no -0"]);
});
