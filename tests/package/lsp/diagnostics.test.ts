import { saveIn } from "../../support/folders";
import {
  errorsAmong,
  hasError,
  installedServer,
  isEmpty,
  MODEL,
  TRAIN,
} from "../../support/language-server";

const start = installedServer();
const WIDE = TRAIN.replace("8, 16", "8, 20");

test("a fault shows in its file, though none is open, with its call and its sizes' origins", async () => {
  const editor = await start({ "model.py": MODEL, "train.py": WIDE });
  const [fault, ...others] = await editor.diagnostics("model.py");
  expect(others).toEqual([]);
  expect(fault).toMatchObject({
    range: editor.rangeOf("model.py", "self.fc(x)"),
    severity: 1,
    source: "tensorspec",
    code: "shape-mismatch",
    message: expect.stringContaining("takes 16 features, but gets 20"),
  });
  const at = (name, part) => ({ uri: editor.uriOf(name), range: editor.rangeOf(name, part) });
  expect(fault.relatedInformation).toContainEqual({
    location: at("train.py", "net(data)"),
    message: "called from here",
  });
  expect(fault.relatedInformation.map(({ location }) => location)).toContainEqual(
    at("model.py", "16"),
  );
});

test("it shows at the call in each open script too, and goes from all when it is mended", async () => {
  const editor = await start({ "model.py": MODEL, "train.py": WIDE, "test.py": WIDE });
  for (const name of ["test.py", "train.py"]) editor.open(name);
  for (const name of ["test.py", "train.py"]) {
    expect(errorsAmong(await editor.diagnostics(name, hasError))).toMatchObject([
      {
        range: editor.rangeOf(name, "net(data)"),
        message: expect.stringMatching(/^In model.py:10: /),
      },
    ]);
  }
  expect(errorsAmong(await editor.diagnostics("model.py", hasError))).toHaveLength(1);
  editor.open("model.py");
  editor.replace("model.py", "16", "20");
  for (const name of ["model.py", "test.py", "train.py"]) await editor.diagnostics(name, isEmpty);
});

test("each call has the fault, and ignoring one leaves the others", async () => {
  const ignored = WIDE.replace("net(data)", "net(data)  # tensorspec: ignore");
  const editor = await start({
    "model.py": MODEL,
    "a.py": ignored,
    "b.py": `${WIDE}net(data[:2])\n`,
  });
  for (const name of ["a.py", "b.py"]) editor.open(name);
  await editor.diagnostics("model.py", hasError);
  expect(errorsAmong(await editor.diagnostics("a.py"))).toEqual([]);
  expect(
    errorsAmong(await editor.diagnostics("b.py")).map(({ range }) => range.start.line),
  ).toEqual([5, 6]);
});

test("an edit to a script gives and takes back a fault in a file that is closed", async () => {
  const editor = await start({ "model.py": MODEL, "train.py": TRAIN });
  editor.open("train.py");
  expect(await editor.diagnostics("train.py")).toEqual([]);
  editor.replace("train.py", "16", "20");
  await editor.diagnostics("model.py", hasError);
  editor.close("train.py");
  await editor.diagnostics("model.py", isEmpty);
});

test("what is not checked is marked, faintly", async () => {
  const editor = await start({
    "a.py": "import torch, mystery\ny = mystery.blur(torch.ones(2)) + 1\n",
  });
  editor.open("a.py");
  expect(await editor.diagnostics("a.py")).toMatchObject([
    { severity: 4, code: "skipped", message: expect.stringContaining("mystery") },
  ]);
});

test("Python's own errors can be left to another server", async () => {
  const text = "import torch\nx = torch.ones(2) + torch.ones(3)\ny = nowhere\nz = (\n";
  const editor = await start(
    { "a.py": text },
    { params: { initializationOptions: { pythonErrors: false } } },
  );
  const codes = (diagnostics) => errorsAmong(diagnostics).map(({ code }) => code);
  editor.open("a.py");
  expect(codes(await editor.diagnostics("a.py"))).toEqual(["shape-mismatch"]);
  editor.tell("workspace/didChangeConfiguration", {
    settings: { tensorspec: { pythonErrors: true } },
  });
  expect(codes(await editor.diagnostics("a.py", (all) => codes(all).length > 1))).toEqual([
    "shape-mismatch",
    "undefined-name",
    "syntax",
  ]);
});

test("bad settings are reported, in place of an all-clear, until they are mended", async () => {
  const editor = await start({
    "a.py": "x = 1",
    "pyproject.toml": "[tool.tensorspec]\nentrys = []",
  });
  editor.open("a.py");
  expect(await editor.diagnostics("a.py")).toMatchObject([
    { severity: 2, code: "unchecked", message: expect.stringContaining('has no key "entrys"') },
  ]);
  await saveIn(editor.folder, { "pyproject.toml": "" });
  await editor.diagnostics("a.py", isEmpty);
});

test.each([
  { why: "non-ASCII text", head: "", ending: "\n", name: "größe" },
  { why: "CRLF", head: "", ending: "\r\n", name: "x" },
  { why: "a lone CR", head: "", ending: "\r", name: "x" },
  { why: "a byte-order mark that the editor keeps", head: "\ufeff", ending: "\r\n", name: "数" },
])("positions are right with $why", async ({ head, ending, name }) => {
  const lines = [
    `import torch; s = "😀é"; ${name} = torch.ones(2, 3)  # 😀`,
    `s = "😀😀"; y = ${name} + torch.ones(4)`,
    "",
  ];
  const editor = await start({});
  editor.open("a b é#.py", head + lines.join(ending));
  expect(errorsAmong(await editor.diagnostics("a b é#.py"))).toMatchObject([
    { range: editor.rangeOf("a b é#.py", `${name} + torch.ones(4)`) },
  ]);
  expect(await editor.rawHints("a b é#.py")).toMatchObject([
    { position: { line: 0, character: head.length + lines[0].length }, label: "float32[2, 3]" },
  ]);
  expect(await editor.hover("a b é#.py", `${name} + `)).toBe("float32[2, 3]");
});

test("a Windows path is one project, however its drive is written", async () => {
  const editor = await start({}, { params: { rootUri: "file:///C:/My%20Work/" } });
  const [model, train] = ["file:///c%3A/My%20Work/model.py", "file:///C:/My%20Work/src/train.py"];
  editor.open(model, MODEL);
  editor.open(train, WIDE);
  const [fault] = errorsAmong(await editor.diagnostics(model, hasError));
  expect(fault.relatedInformation.map(({ location }) => location.uri)).toContain(train);
});

test("opening a file keeps its errors, however the editor escapes its URI", async () => {
  const editor = await start({ "me@work/a.py": "np.ones(2) + np.ones(3)", "b.py": "" });
  const latest = () =>
    editor.history.findLast(({ uri }) => decodeURIComponent(uri).endsWith("me@work/a.py"));
  await editor.until(latest);
  editor.open("me@work/a.py");
  await editor.diagnostics("me@work/a.py", hasError);
  // Only a check of everything sees this, and it is what clears the files that it doesn't list.
  await saveIn(editor.folder, { "b.py": "np.ones(2) + np.ones(3)" });
  await editor.diagnostics("b.py", hasError);
  expect(latest().diagnostics).toHaveLength(1);
});
