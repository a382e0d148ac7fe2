import { goTo, MARKUP, PHONE, playground, shows } from "../support/browser";
import { choose, pasteInto, sourceOf, typesOf } from "../support/check-view";

const open = playground();
const withCode = (code, options) => open(`#check?${new URLSearchParams({ code })}`, options);

test("completes a name, and leads to the broadcast view and back", async () => {
  const page = await open("#check");
  await page.locator(".cm-lint-marker-warning").waitFor();
  expect(await typesOf(page)).toContain("float32[batch, batch]");
  await page.getByRole("textbox").press("Control+End");
  await page.keyboard.type("z = tf.reduce_lo");
  await page.getByRole("option", { name: "tf.reduce_logsumexp" }).click();
  await page.keyboard.type("(x, 1)");
  await page.locator(".cm-note a").last().click();
  await shows(page, "both sides stretch, so every element");
  await goTo(page, "Check");
  await shows(page, "tf.reduce_logsumexp(x, 1)");
});

test("pasted code outlasts a reload and a visit to another view, and Back undoes the paste", async () => {
  const page = await open("#check");
  await pasteInto(page, "y = np.zeros(77)");
  await page.reload();
  await shows(page, "float64[77]");
  await goTo(page, "Broadcast");
  await goTo(page, "Check");
  await shows(page, "float64[77]");
  await page.evaluate("history.go(-3)");
  await shows(page, "both sides stretch");
});

test("Your own brings your code back after an example", async () => {
  const page = await withCode("y = np.zeros(77)");
  await choose(page, "Attention");
  await shows(page, "Nothing is wrong");
  await choose(page, "A conv net");
  await shows(page, "the inner sizes are 1352 and 1568");
  await choose(page, "Your own");
  await shows(page, "float64[77]");
});

test("an edit to an example is kept beside your own code", async () => {
  const page = await withCode("y = np.zeros(77)");
  await choose(page, "A conv net");
  await page.getByRole("textbox").press("Control+Home");
  await page.keyboard.type("# mine ");
  const edited = await sourceOf(page);
  await choose(page, "Your own");
  await shows(page, "float64[77]");
  await choose(page, "Your edit of an example");
  expect(await sourceOf(page)).toBe(edited);
});

test("a long file stays scrolled through a visit to another view", async () => {
  const page = await withCode(`${"x = 1\n".repeat(1000)}last = 2`);
  await page.getByRole("textbox").press("Control+End");
  await shows(page, "last = 2");
  await goTo(page, "Dtypes");
  await shows(page, "Click a bit");
  await goTo(page, "Check");
  await page.waitForFunction(
    () =>
      document.querySelector(".editor")?.shadowRoot.querySelector(".cm-scroller").scrollTop > 5000,
  );
  await shows(page, "last = 2");
});

test.each(["import tensorflow as tf", "# see tf.ab"])(
  "Enter after %j gives a new line",
  async (line) => {
    const page = await withCode("");
    await shows(page, "There is no tensor to check yet");
    await page.getByRole("textbox").pressSequentially(line);
    await page.waitForURL(
      (url) => new URLSearchParams(url.hash.split("?")[1]).get("code") === line,
    );
    await page.keyboard.press("Enter");
    expect(await sourceOf(page)).toBe(`${line}\n`);
  },
);

test("Enter passes over a list in which nothing is chosen", async () => {
  const page = await withCode("");
  await shows(page, "There is no tensor to check yet");
  await page.getByRole("textbox").pressSequentially("y = tf.ab");
  await page.getByRole("option", { name: "tf.abs" }).first().waitFor();
  await page.keyboard.press("Enter");
  expect(await sourceOf(page)).toBe("y = tf.ab\n");
});

test.each([
  "A PyTorch model",
  "Attention with a mask",
  "A Keras classifier",
  "Standardizing rows",
  "A silently wrong loss",
])("the fix for %s works, and Back undoes it", async (title) => {
  const page = await withCode("");
  await choose(page, title);
  await page.getByRole("button", { name: "Fix:" }).click();
  await shows(page, "Nothing is wrong.");
  await page.goBack();
  await page.getByRole("button", { name: "Fix:" }).waitFor();
});

test("only a program that is checked in full gets a tick", async () => {
  const whole = await withCode("x = np.zeros(3)\ny = x + 1");
  await shows(whole, "Nothing is wrong. Checked 2 of 2 tensor lines.");
  const part = await withCode("import cv2\nx = np.zeros(3)\ny = cv2.blur(x) + x");
  await shows(part, "Checked 1 of 2 tensor lines.");
  expect(await part.locator(".findings").innerText()).not.toMatch(/✓|Nothing is wrong/);
});

test("types returns and prints, and lists the layers", async () => {
  const page = await withCode(
    [
      "class Net(nn.Module):",
      "  def __init__(self):",
      "    super().__init__()",
      "    self.fc = nn.Linear(4, 3)",
      "  def forward(self, x):",
      "    print(x.shape)",
      "    return self.fc(x)",
      "x: float32[n, 4]",
      "y = Net()(x)",
    ].join("\n"),
  );
  expect(await page.getByRole("row", { name: /^fc/ }).innerText()).toMatch(
    /Linear\s+\[n, 4\]\s+\[n, 3\]\s+15$/,
  );
  expect(await typesOf(page)).toEqual(["float32[n, 4]", "float32[n, 3]", "float32[n, 3]"]);
});

test("a failed broadcast has a link, and its tooltip has no backticks", async () => {
  const page = await withCode(`a = np.zeros((2, 3))\nb = a + np.zeros(2)  # ${MARKUP}`);
  await page.locator(".cm-lint-marker-error").hover();
  const tooltip = await page.locator(".cm-tooltip-lint").innerText();
  expect([tooltip.includes("Cannot broadcast in a + np.zeros(2)"), tooltip.includes("`")]).toEqual([
    true,
    false,
  ]);
  await page.getByRole("link", { name: "See this broadcast" }).click();
  await shows(page, "3 in A but 2 in B");
});

test("notes are folded away", async () => {
  const page = await withCode("import cv2\nx = np.zeros(3)\ny = cv2.blur(x)");
  await shows(page, "1 part not checked");
  expect(await page.getByText("does not model").isVisible()).toBe(false);
});

test("a long file can be typed in while the worker is busy, and only the last text is checked next", async () => {
  const code = Array.from({ length: 1000 }, (_, i) => `x${i} = np.zeros(${i})`).join("\n");
  const page = await withCode(code, {
    script: () => {
      const { postMessage } = Worker.prototype;
      window.asked = [];
      Worker.prototype.postMessage = function (source) {
        window.release = () => postMessage.call(this, source);
        if (window.asked.push(source.split("\n")[0]) > 1) window.release();
      };
    },
  });
  await page.waitForFunction(() => window.asked.length > 0);
  await page.getByRole("textbox").press("Control+Home");
  await page.keyboard.type("a = np.ones((7, 7)); ");
  await page.evaluate("release()");
  await shows(page, "float64[7, 7]");
  expect(await page.evaluate("asked")).toEqual([
    "x0 = np.zeros(0)",
    "a = np.ones((7, 7)); x0 = np.zeros(0)",
  ]);
});

const MINE = "y = np.zeros(77)";
const titlesOf = (page) => page.locator('optgroup[label="Yours"] option').allTextContents();

test("the tab opens on a PyTorch model with a bug", async () => {
  const page = await open();
  await goTo(page, "Check");
  await shows(page, "takes 1050 features, but gets 6272");
  expect(await sourceOf(page)).toMatch(/^import torch/);
});

test.each([
  ["a reload", (page) => page.reload()],
  ["Back", (page) => choose(page, "Attention").then(() => page.goBack())],
  ["the menu", (page) => choose(page, "Attention").then(() => choose(page, "Your own"))],
])("after %s, Undo leaves the text and its link alone", async (_, leaveAndReturn) => {
  const page = await open("#check");
  await pasteInto(page, MINE);
  await leaveAndReturn(page);
  await shows(page, "float64[77]");
  await page.getByRole("textbox").press("Control+z");
  expect(await sourceOf(page)).toBe(MINE);
  expect(await page.locator("nav [aria-current]").getAttribute("href")).toContain("77");
});

test.each([
  ["typing over an example", (page) => typeOver(page, "z = np.ones(5)")],
  ["pasting over an example", (page) => pasteInto(page, "z = np.ones(5)")],
  ["another link", (page) => page.evaluate("location.hash = 'check?code=z = np.ones(5)'")],
])("%s leaves your own code alone, and is kept too", async (_, replace) => {
  const page = await withCode(MINE);
  await choose(page, "A conv net");
  await replace(page);
  await shows(page, "float64[5]");
  await page.reload();
  await choose(page, "Your own");
  await shows(page, "float64[77]");
  await choose(page, (await titlesOf(page))[1]);
  await shows(page, "float64[5]");
});

async function typeOver(page, text) {
  await page.getByRole("textbox").press("Control+A");
  await page.keyboard.type(text);
}

test("edits to two examples are both kept, and one that is undone is not", async () => {
  const page = await open("#check");
  for (const title of ["A conv net", "Attention", "A PyTorch model"]) {
    await choose(page, title);
    await page.getByRole("textbox").press("#");
  }
  await page.keyboard.press("Backspace");
  expect(await titlesOf(page)).toEqual([
    "Your own",
    "Your edit of an example",
    "Your edit of an example (2)",
  ]);
});

test("Back brings back a program that one key has replaced", async () => {
  const page = await withCode(MINE);
  await typeOver(page, "z");
  await page.goBack();
  await shows(page, "float64[77]");
});

test("marks the lines that were not checked", async () => {
  const page = await withCode("import cv2\nx = np.zeros(3)\ny = cv2.blur(x)\nz = y @ x");
  await shows(page, "Checked 1 of 3");
  const marked = page.locator(".cm-line").filter({ has: page.locator(".cm-gap") });
  expect(await marked.allTextContents()).toEqual([
    "y = cv2.blur(x)not checked",
    "z = y @ xnot checked",
  ]);
});

test("a long list of findings goes on", async () => {
  const page = await withCode("np.ones(2) + np.ones(3)\n".repeat(60));
  await page.getByRole("button", { name: "And 10 more" }).click();
  expect(await page.locator(".callout.error").count()).toBe(60);
});

test("on a phone, each of a layer's shapes takes one line", async () => {
  const code = "feature_extractor = nn.Conv3d(128, 256, 1)\nx: float32[batch, 128, 16, 112, 112]";
  const page = await withCode(`${code}\nfeature_extractor(x)`, PHONE);
  await shows(page, "33,024");
  const lines = await page
    .locator(".layers code")
    .evaluateAll((all) => all.map((each) => each.getClientRects().length));
  expect(lines).toEqual([1, 1]);
});

test("on a phone, a broadcast opens at its top, and Back returns to the finding", async () => {
  const page = await open("#check", PHONE);
  await choose(page, "Standardizing rows");
  const link = page.getByRole("link", { name: "See this broadcast" });
  await link.scrollIntoViewIfNeeded();
  const top = await page.evaluate("scrollY");
  expect(top).toBeGreaterThan(100);
  await link.click();
  await shows(page, "These do not broadcast");
  expect(await page.evaluate("scrollY")).toBe(0);
  await page.goBack();
  await page.waitForFunction((top) => Math.abs(scrollY - top) < 2, top);
});
