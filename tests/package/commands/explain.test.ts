import { installedCommand } from "../../support/command";

const { run, jsonOf, save } = installedCommand();

const message = "RuntimeError: mat1 and mat2 shapes cannot be multiplied (32x1568 and 1050x10)\r\n";

test("finds the error in a long log, or a file", async () => {
  const steps = "step 1\n".repeat(300_000);
  const { out, status } = await run("explain", steps + message + steps);
  expect([status, out]).toEqual([0, expect.stringContaining("nn.Linear(1568, 10)")]);
  await save({ log: message });
  expect(await jsonOf("explain log --json")).toMatchObject({
    operation: "matmul",
    clash: [1050, 1568],
  });
});

test("reads the UTF-16 that PowerShell's > writes", async () => {
  await save({ log: Buffer.from(`\ufeff${message}`, "utf16le") });
  expect(await jsonOf("explain log --json")).toMatchObject({ clash: [1050, 1568] });
});

test("a message that it can't read is a finding", async () => {
  expect(await run("explain --json", "KeyError: 3")).toMatchObject({ out: "null\n", status: 1 });
});
