// A program or an error gets its answer in whichever view it is pasted.

import { partsOf } from "../../demo/pasted";
import { paste, playground, shows, valuesOf } from "../support/browser";
import { pasteInto, sourceOf } from "../support/check-view";
import { projectCases } from "../support/projects";
import { reference } from "../support/reference";

const open = playground();
const withCode = (code) => open(`#check?${new URLSearchParams({ code })}`);

const MINE = "y = np.zeros(77)";
const MESSAGE = "mat1 and mat2 shapes cannot be multiplied (8x6 and 5x2)";
const PROGRAM = "import torch\ny = torch.ones(8, 6) @ torch.ones(6, 2)\n";
const TRACEBACK = `Traceback (most recent call last):
  File "train.py", line 2, in <module>
    y = x @ w
RuntimeError: ${MESSAGE}
`;

test.each([
  ["a traceback", TRACEBACK],
  ["one from Windows", TRACEBACK.replaceAll("\n", "\r\n")],
  ["one after a log", `$ python train.py\nloss = 0.25\n${TRACEBACK}`],
  ["one whose top is cut off", `    y = x @ w\nRuntimeError: ${MESSAGE}`],
  [
    "a notebook's",
    `-----\nRuntimeError    Traceback (most recent call last)\n----> 1 x @ w\nRuntimeError: ${MESSAGE}`,
  ],
  ["a bare message", MESSAGE],
])("Check explains %s, and keeps the code", async (_, text) => {
  const page = await withCode(MINE);
  await pasteInto(page, text);
  await shows(page, "The matrices cannot be multiplied");
  expect(await sourceOf(page)).toBe(MINE);
});

test("the error outlasts typing and a reload, and Back undoes closing it", async () => {
  const page = await withCode(MINE);
  await pasteInto(page, TRACEBACK);
  await page.getByRole("textbox").press("End");
  await page.keyboard.type("[:5]");
  await page.reload();
  await shows(page, "float64[5]");
  await page.getByRole("button", { name: "Close the error" }).click();
  expect(await page.getByText("The error that you pasted").count()).toBe(0);
  await page.goBack();
  await shows(page, "The matrices cannot be multiplied");
});

test("a message can be pasted into the code after all", async () => {
  const page = await withCode("");
  await pasteInto(page, MESSAGE);
  await page.getByRole("button", { name: "Paste this into it" }).click();
  expect(await sourceOf(page)).toBe(MESSAGE);
});

test("words that are no error are pasted as they are", async () => {
  const page = await withCode("");
  await pasteInto(page, "The loss should fall by 3 in each step, as in the paper");
  await page.locator(".cm-line", { hasText: "as in the paper" }).waitFor();
  expect(await page.getByText("The error that you pasted").count()).toBe(0);
});

test("a program with its traceback is both checked and explained", async () => {
  const page = await withCode("");
  await pasteInto(page, PROGRAM + TRACEBACK);
  await shows(page, "The matrices cannot be multiplied");
  expect(await sourceOf(page)).toBe(PROGRAM);
});

test.each([
  [PROGRAM, "float32[8, 2]"],
  [MINE, "float64[77]"],
  ["np.ones(3) + np.ones((2, 1))", "float64[2, 3]"],
  [PROGRAM + TRACEBACK, "The matrices cannot be multiplied"],
])("Broadcast offers %j to Check", async (text, found) => {
  const page = await open();
  await paste(page.getByLabel("Shape A"), text);
  const link = page.getByRole("link", { name: "Open it in Check" });
  await link.waitFor();
  expect(await page.locator(".callout.ok").count()).toBe(0);
  await link.click();
  await page.locator(".findings, .editor").getByText(found).first().waitFor();
});

test.each(["shape=(2, 3)", "x: float32[2, 3]", "tf.TensorShape([2, 3])", "batch seq"])(
  "Broadcast still takes %j as a shape",
  async (text) => {
    const page = await open();
    await paste(page.getByLabel("Shape A"), text);
    expect((await valuesOf(page))[0]).toBe(text);
  },
);

test.each([
  `"""It may fail:\n\n${TRACEBACK}"""\nx = 1`,
  `# RuntimeError: ${MESSAGE}`,
  'raise ValueError("the shapes do not match, and cannot be added")',
  "try:\n    f()\nexcept ValueError: pass",
  "class Run:\n    lastError: str",
])("%j is a program", (text) => expect(partsOf(text)).toEqual({ program: text }));

test("no recorded program is taken for an error", () => {
  const programs = projectCases().flatMap(({ files }) =>
    Object.entries(files).flatMap(([name, text]) => (name.endsWith(".py") ? text : [])),
  );
  expect(programs.length).toBeGreaterThan(100);
  expect(programs.filter((text) => typeof text === "string" && partsOf(text).error)).toEqual([]);
});

test.each(["messages", "more", "everyday", "reported"])(
  "no recorded error is taken for a program: %s",
  (name) => {
    const errors = reference(`messages/${name}`).cases.flatMap(({ message, traceback }) =>
      [message, traceback].filter(Boolean),
    );
    expect(errors.filter((text) => partsOf(text).program)).toEqual([]);
  },
);
