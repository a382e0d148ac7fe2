import { TextDocument } from "vscode-languageserver-textdocument";
import { hasError, installedServer, isEmpty, MODEL, TRAIN } from "../../support/language-server";

const start = installedServer();

const applied = (text, { edit }) =>
  TextDocument.applyEdits(TextDocument.create("", "", 0, text), Object.values(edit.changes)[0]);

test("a fix may edit another file, and is offered at the open file's call", async () => {
  const editor = await start({ "model.py": MODEL, "train.py": TRAIN.replace("16", "20") });
  editor.open("train.py");
  const [fix, ignore] = await editor.actions("train.py", "net(data)");
  expect(fix).toMatchObject({
    kind: "quickfix",
    isPreferred: true,
    title: expect.stringMatching(/^In model.py:7: Set/),
  });
  expect(fix.edit.changes).toEqual({
    [editor.uriOf("model.py")]: [{ range: editor.rangeOf("model.py", "16"), newText: "20" }],
  });
  expect(ignore.title).toBe("Ignore shape-mismatch on this line");
  expect(await editor.actions("train.py", "import torch")).toEqual([]);
});

test("a fix that would break another script is not offered", async () => {
  const editor = await start({
    "model.py": MODEL,
    "train.py": TRAIN,
    "test.py": TRAIN.replace("16", "20"),
  });
  editor.open("test.py");
  const actions = await editor.actions("test.py", "net(data)");
  expect(actions.flatMap(({ edit }) => Object.keys(edit.changes))).toEqual([
    editor.uriOf("test.py"),
  ]);
});

test("the last of many errors has its fix too", async () => {
  const lines = Array.from(
    { length: 40 },
    (_, i) => `y${i} = torch.nn.Linear(${100 + i}, 2)(torch.ones(8, 4))\n`,
  );
  const editor = await start({ "a.py": `import torch\n${lines.join("")}` });
  editor.open("a.py");
  const [fix] = await editor.actions("a.py", "139");
  expect(applied(editor.texts.get(editor.uriOf("a.py")), fix)).toContain(
    "y39 = torch.nn.Linear(4, 2)",
  );
});

test("a model that nobody calls is offered a call, in the file's own line endings", async () => {
  const text = MODEL.replaceAll("\n", "\r\n");
  const editor = await start({ "model.py": text });
  editor.open("model.py");
  const fixed = applied(text, (await editor.actions("model.py", "Net"))[0]);
  expect(fixed.slice(text.length)).toContain("Net()");
  expect(fixed).not.toMatch(/[^\r]\n/);
});

test.each([
  {
    why: "a plain line",
    code: "y = a + b",
    want: "y = a + b  # tensorspec: ignore[shape-mismatch]",
  },
  {
    why: "a comment",
    code: "y = a + b  # hm",
    want: "y = a + b  # hm  # tensorspec: ignore[shape-mismatch]",
  },
  {
    why: "another code",
    code: "y = a + b  # tensorspec: ignore[x]",
    want: "y = a + b  # tensorspec: ignore[shape-mismatch, x]",
  },
  {
    why: "a string that looks like one",
    code: 's = "# tensorspec: ignore[x]"; y = a + b',
    want: 's = "# tensorspec: ignore[x]"; y = a + b  # tensorspec: ignore[shape-mismatch]',
  },
  {
    why: "a backslash",
    code: "y = a + \\\n  b",
    want: "y = a + \\\n  b  # tensorspec: ignore[shape-mismatch]",
  },
  {
    why: "a long string",
    code: 'y = a + b * len("""\n""")',
    want: 'y = a + b * len("""\n""")  # tensorspec: ignore[shape-mismatch]',
  },
])("an ignore comment works beside $why", async ({ code, want }) => {
  const head = "import torch\na, b = torch.ones(2), torch.ones(3)\n";
  const editor = await start({ "a.py": `${head}${code}\n` });
  editor.open("a.py");
  await editor.diagnostics("a.py", hasError);
  const ignore = (await editor.actions("a.py", "a + ")).at(-1);
  expect(applied(`${head}${code}\n`, ignore)).toBe(`${head}${want}\n`);
  editor.replace("a.py", code, want);
  await editor.diagnostics("a.py", isEmpty);
});
