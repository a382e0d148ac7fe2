import { expectAccessible, goTo, MARKUP, playground, shows, valuesOf } from "../support/browser";

const open = playground();

// Links that people have saved. Add to these, and never change one.
test.each([
  ["#broadcast?shape=%5Bn%2C+1%5D&shape=%28n%2C%29", "The result is [n, n]"],
  ["#check?code=x%3A+int8%5Bn%5D%0Ay+%3D+tf.tile%28x%2C+%5B2%5D%29", "int8[2*n]"],
  ["", "The result is [4, 5, 3]"],
  ["#check", "error = pred - target"],
  ["#check?", "error = pred - target"],
  ["#check?code=", "There is no tensor to check yet"],
  ["#check?example=pytorch", "self.fc = nn.Linear(1050, 10)"],
  [
    "#check?code=np.ones%283%29&error=IndexError%3A+index+5+is+out+of+bounds+for+axis+0+with+size+3",
    "out of range",
  ],
  ["#dtypes?value=0.1&dtype=float8_e5m2&a=int8&b=uint8", "F8_E5M2"],
  ["#dtypes?value=NaN&bits=float16%3A7c01", "0x7c01"],
  ["#broadcast?error=index+5+is+out+of+bounds+for+axis+0+with+size+3", "out of range"],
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
  "#check?example=none",
  "#dtypes?dtype=constructor",
  "#dtypes?bits=int8%3A100",
  "#weights?tensor=none",
  "#types?op=None",
])("%s falls back to the example, with a notice", async (link) => {
  const page = await open(link);
  await shows(page, "That link is broken");
  expect(await page.getByRole("heading", { level: 1 }).count()).toBe(1);
});

test.each([
  ["Broadcast", "#broadcast?shape=7&shape=9%2C1", "The result is [9, 7]"],
  ["Check", "#check?code=y+%3D+np.zeros%2877%29", "float64[77]"],
  ["Dtypes", "#dtypes?value=77.25", "0x429a8000"],
  ["Weights", "#weights?tensor=norm.scale", "2,048"],
  ["Full types", "#types?op=Shape&dtypes=int64", "SHAPE_TENSOR[INT64]"],
])("%s keeps a link's state through another view and a reload", async (tab, link, text) => {
  const page = await open(link);
  await shows(page, text);
  await goTo(page, tab === "Dtypes" ? "Broadcast" : "Dtypes");
  await page.getByText(text).first().waitFor({ state: "detached" });
  await page.reload();
  await goTo(page, tab);
  await shows(page, text);
});

test("Back undoes a chip and a fix, down to what was typed just before", async () => {
  const page = await open();
  await page.getByLabel("Shape A").fill("[9, 9]");
  await page.getByRole("button", { name: "A mismatch" }).click();
  await page.getByRole("button", { name: "Reshape [32] to [32, 1]" }).click();
  await page.goBack();
  await shows(page, "10 in A but 32 in B");
  await page.goBack();
  await shows(page, "9 in A but 5 in B");
  expect(await valuesOf(page)).toEqual(["[9, 9]", "[5, 1]"]);
});

test("Forward brings back the keys that were typed just before Back", async () => {
  const page = await open();
  await page.getByRole("button", { name: "A mismatch" }).click();
  await page.getByLabel("Shape A").evaluate((input) => {
    input.value = "[77]";
    input.dispatchEvent(new InputEvent("input"));
    history.back();
  });
  await shows(page, "The result is");
  await page.goForward();
  await shows(page, "77 in A but 32 in B");
  expect(page.url()).toContain("77");
});

test("a burst of keys changes the address once, and a refusal to change it breaks nothing", async () => {
  const page = await open("", {
    script: () => {
      window.writes = 0;
      history.replaceState = () => {
        window.writes++;
        throw new DOMException("Too often", "SecurityError");
      };
    },
  });
  await page.getByLabel("Shape A").evaluate((input) => {
    for (let size = 1; size <= 200; size++) {
      input.value = String(size);
      input.dispatchEvent(new InputEvent("input"));
    }
  });
  await page.waitForFunction(() => window.writes > 0);
  expect(await page.evaluate("writes")).toBe(1);
  await page.reload();
  await shows(page, "The result is [5, 200]");
});

test("Copy link has the very last key", async () => {
  const page = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByLabel("Shape A").fill("8");
  await page.getByRole("button", { name: "Copy link" }).click();
  await shows(page, "Copied");
  expect(await page.evaluate("navigator.clipboard.readText()")).toMatch(
    /\/site\/#broadcast\?shape=8&shape=%5B5%2C\+1%5D$/,
  );
});

test.each([
  ["#check?code=earlier", "#check?code=%E0%A", "#check?example=pytorch"],
  ["#broadcast?shape=7&shape=7", "#broadcast?shape=1", "#broadcast"],
  ["#dtypes?value=7", "#dtypes?dtype=none", "#dtypes"],
])("after %s and then %s, Copy link copies what is shown", async (earlier, broken, shown) => {
  const page = await open(earlier, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.evaluate((hash) => location.assign(hash), broken);
  await shows(page, "That link is broken");
  await page.getByRole("button", { name: "Copy link" }).click();
  await shows(page, "Copied");
  expect(new URL(await page.evaluate("navigator.clipboard.readText()")).hash).toBe(shown);
});

test("a link to a view that did not load is still that link after Reload", async () => {
  const page = await open("#dtypes?value=1");
  await shows(page, "0x3f800000");
  await goTo(page, "Broadcast");
  await page.reload();
  await page.route(/view/, (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.evaluate("location.hash = 'dtypes?value=77.25'");
  await shows(page, "Part of the page did not load");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Reload" }).click();
  await shows(page, "0x429a8000");
});

test.each([
  ["#dtypes", /view/],
  ["#broadcast?error=x", /error/],
  ["#check", /check-worker/],
  ["#weights", /weights-worker/],
])("%s says in plain words that a part did not load", async (link, file) => {
  const page = await open(link, { lost: ({ pathname }) => file.test(pathname) });
  await shows(page, "Part of the page did not load");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Reload" }).click();
  await page.getByText("Part of the page did not load").waitFor({ state: "detached" });
  await page.getByRole("heading", { level: 1 }).waitFor();
});

const KERAS =
  "keras.Sequential([keras.Input((28, 28, 1)), layers.Conv2D(32, 3), layers.MaxPooling2D()])";

describe.each([
  { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  { colorScheme: "dark", viewport: { width: 375, height: 700 } },
])("$colorScheme, $viewport.width wide", (options) => {
  test.each([
    ["broadcast?shape=2,1,4&shape=3,5", "conflict"],
    ["broadcast?shape=batch,28,28,3&shape=28,1,1", "Gradient sums over"],
    ["check", "both sides stretch"],
    ["check?example=pytorch&error=Incompatible shapes: [32,10] vs. [32]", "What to do"],
    ["check?code=import cv2;cv2.blur(np.ones(3))", "1 part not checked"],
    [`check?code=${KERAS}`, "max_pooling2d"],
    ["dtypes", "Next above"],
    ["weights?tensor=optimizer.variance", "What quantizing would lose"],
    ["types", "Neither"],
  ])("#%s clips nothing, and axe finds nothing serious", async (link, ready) => {
    const page = await open(`#${link}`, options);
    await shows(page, ready);
    await expectAccessible(page);
  });
});
