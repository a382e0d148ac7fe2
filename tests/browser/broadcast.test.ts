import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { paste, playground, shows, valuesOf } from "../support/browser";
import { projectPath } from "../support/reference";

const open = playground();
const withShapes = (...shapes) =>
  open(`#broadcast?${new URLSearchParams(shapes.map((shape) => ["shape", shape]))}`);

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

test.each([
  [["10", "32", "32"], "axis -1 is 10 in A but 32 in B and C."],
  [["2", "3", "1", "4"], "axis -1 is 2 in A; 3 in B; 4 in D."],
  [["batch", "32"], "A name stands for any size, so batch need not be 32."],
])("words the clash of %j", async (shapes, text) => shows(await withShapes(...shapes), text));

test("an unknown rank has no result row", async () => {
  const page = await withShapes("[...]", "[7, 3]");
  await shows(page, "A may have any number of axes");
  expect(await page.getByRole("rowheader").allTextContents()).toEqual(["B"]);
});

test("gives each of three operands its gradient's axes", async () => {
  const page = await withShapes("[2, 1]", "[3]", "[None, 1, 1]");
  await shows(page, "its gradient is the sum of theirs");
  expect(await page.locator("[data-label^=Gradient]").allTextContents()).toEqual([
    "axes 0, 2",
    "axes 0, 1",
    "axes 1, 2",
  ]);
});

test("the drawing marks a clash, even far from the last axis", async () => {
  const page = await withShapes("[8, 2, 3, 4]", "[7, 2, 3, 4]");
  await shows(page, "Only axes -4, -2 and -1 are drawn");
  expect(await page.locator(".clashing").allTextContents()).toEqual(["8: clash", "7: clash"]);
});

test("the drawing of an empty tensor has its sizes, and no cells", async () => {
  const page = await withShapes("[4, 0]", "[1]");
  await shows(page, "Result [4, 0] is empty");
  expect([
    await page.locator(".measure").allTextContents(),
    await page.locator("rect.data").count(),
  ]).toEqual([["4", "0", "1 → 4", "1 → 0", "4", "0"], 0]);
});

test("pointing at a cell of the result, or stepping to it, shows which cells feed it", async () => {
  const page = await withShapes("[batch, 1, 3]", "[5, 1]");
  const result = page.locator(".blocks svg").last();
  await result.locator('[data-place="3,2,1"]').hover();
  await shows(page, "Result[batch-1, 2, 1] comes from A[batch-1, 0, 1] and B[2, 0]");
  const feeding = await page
    .locator(".feeding")
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.place));
  expect(feeding).toEqual(["3,0,1", "0,2,0", "3,2,1"]);
  await result.press("ArrowRight");
  await shows(page, "Result[batch-1, 2, 2] comes from");
});

test("Back undoes a paste", async () => {
  const page = await withShapes("6", "6");
  await paste(page.getByLabel("Shape A"), "(2, 3) (3,)");
  await shows(page, "The result is [2, 3]");
  await page.goBack();
  await shows(page, "The result is [6]");
});

test.each([
  ["Add a shape", ["6", "6", "[1]"], ["6", "6"]],
  ["Reshape [32] to [32, 1]", ["32,10", "[1]"], ["32,10", "32"]],
  ["Remove shape A", ["[1]", "4"], ["2", "3", "4"]],
])("typing after %s replaces the field's text", async (name, wanted, shapes) => {
  const page = await withShapes(...shapes);
  await page.getByRole("button", { name }).click();
  await page.keyboard.type("[1]");
  expect(await valuesOf(page)).toEqual(wanted);
});
