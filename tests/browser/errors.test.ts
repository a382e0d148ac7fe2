import { paste, playground, valuesOf } from "../support/browser";
import { reference } from "../support/reference";

const open = playground();
const { cases } = reference("messages/messages");

async function pasted(text) {
  const page = await open();
  await paste(page.getByLabel("Shape A"), text);
  return page;
}

test.each([
  ["broadcast", "do not broadcast"],
  ["broadcast-to", "does not fit its target"],
  ["matmul", "cannot be multiplied"],
  ["reshape", "cannot take that shape"],
  ["concat", "cannot be joined"],
  ["convolution", "does not fit the convolution"],
  ["equal", "must match do not"],
  ["rank", "wrong number of axes"],
  ["index", "out of range"],
  ["dtype", "dtype is wrong"],
])("explains a pasted %s error, and marks the clash", async (operation, title) => {
  const { message, clash } = cases.find(
    (each) => each.operation === operation && each.clash && !each.also,
  );
  const page = await pasted(message);
  await page.locator(".callout.error").getByText(title).waitFor();
  expect((await page.locator(".conflict b").allTextContents()).sort()).toEqual(
    clash.map(String).sort(),
  );
  expect([
    await page.locator(".callout.ok").count(),
    (await page.locator(".advice li").count()) > 0,
  ]).toEqual([0, true]);
});

test("operands that would broadcast get no tick, also from a link", async () => {
  const page = await pasted("mat1 and mat2 shapes cannot be multiplied (32x10 and 32x10)");
  await page.getByText("b.T", { exact: true }).waitFor();
  await page.reload();
  await page.getByText("b.T", { exact: true }).waitFor();
  expect([await page.locator(".callout.ok").count(), await valuesOf(page)]).toEqual([0, ["", ""]]);
});

test("an error of another kind is not judged against the example, and stays text", async () => {
  const page = await pasted("KeyError: <img src=x onerror=alert(1)> (2, 3) is not (2, 3)");
  await page.getByText("no shape or dtype error").waitFor();
  expect(await page.locator(".callout.ok, #view img").count()).toBe(0);
});

test("a broadcast's fix can be tried", async () => {
  const page = await pasted("InvalidArgumentError: Incompatible shapes: [32,10] vs. [32] [Op:Sub]");
  await page.getByRole("button", { name: "Try it" }).first().click();
  await page.getByText("The result is [32, 10]").waitFor();
});

test.each([
  ["torch.Size([32, 10]) torch.Size([32])", ["torch.Size([32, 10])", "torch.Size([32])"]],
  ["(32, 10) (32,)", ["(32, 10)", "(32,)"]],
  ["[32,10] vs. [32]", ["[32,10]", "[32]"]],
])("%s fills two fields", async (text, values) => {
  const page = await pasted(text);
  await page.getByText("do not broadcast").waitFor();
  expect(await valuesOf(page)).toEqual(values);
});

test.each([
  ["torch.Size([batch, seq; 64])", ";"],
  ["[batch, height, width,, channels]", ","],
])("a typo is kept, and marked: %s", async (text, mark) => {
  const page = await pasted(text);
  expect([await page.locator("mark").textContent(), (await valuesOf(page))[0]]).toEqual([
    mark,
    text,
  ]);
});

test.each([
  ["Back", (page) => page.goBack()],
  ["a button", (page) => page.getByRole("button", { name: "Back to the error" }).click()],
])("after typing, %s returns to the error", async (_, goBack) => {
  const page = await pasted("mat1 and mat2 shapes cannot be multiplied (32x10 and 32x10)");
  await page.getByText("What to do").waitFor();
  await page.keyboard.type("12");
  await page.getByText("Type shape B").waitFor();
  await goBack(page);
  await page.getByText("The matrices cannot be multiplied").waitFor();
});

test.each([
  ["ValueError: Shape must be rank 2 but is rank 1", /\b1\s*axis\b/],
  ["ValueError: cannot reshape array of size 1 into shape (2,3)", /\b1\s*element\b/],
])("one of a thing is singular: %s", async (message, singular) => {
  const page = await pasted(message);
  await page.getByText("Where they clash").waitFor();
  const words = await page.locator("#view").innerText();
  expect(words).toMatch(singular);
  expect(words).not.toMatch(/\b1\s*(axes|elements)/);
});
