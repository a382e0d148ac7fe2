// Files as people save them, and as fixes leave them.

import { checkProject, decodeText, fixProject } from "tensorspec/project";
import { notebookOf } from "../support/notebooks";

const only = async (name, content) => (await checkProject({ [name]: content })).files[0];
const bytes = (text) => Buffer.from(text, "latin1");
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

describe("encodings", () => {
  // The bytes are what Python's codecs give.
  test.each([
    ["# coding: gbk\n", "\xd6\xd0\xce\xc4", "中文"],
    ["#!/usr/bin/python\r\n# -*- coding: cp936 -*-\r\n", "\xd6\xd0", "中"],
    ["# vim: set fileencoding=Shift_JIS :\n", "\x95\x5c", "表"],
    ["# coding=cp949\n", "\x8c\x63", "똠"],
    ["# coding: latin-1\n", "\xe9", "é"],
    ["# coding: cp1252\n", "\x80", "€"],
    ["# coding: utf_8_sig\n", "\xc3\xa9", "é"],
    ["x = 1\n# coding: gbk\n", "\xc3\xa9", "é"],
    ["", "\xef\xbf\xbd", "\ufffd"],
  ])("after %j", (opening, encoded, text) => {
    expect(decodeText(bytes(opening + encoded))).toBe(opening + text);
  });

  test("a byte-order mark outweighs the coding line", () => {
    const text = "# coding: gbk\né";
    const saved = [Buffer.from(`\ufeff${text}`), utf16(text), utf16(text).swap16()];
    expect(saved.map((each) => decodeText(each))).toEqual([text, text, text]);
  });

  test.each([
    ["x = '\xd6\xd0'", "a.py is not UTF-8 text"],
    ["# coding: gbk\n\x81", "a.py is not GBK text"],
    ["\xff\xfea", "a.py is not UTF-16LE text"],
    ["# coding: klingon", '"klingon"'],
  ])("%j is refused", async (content, words) => {
    expect(await only("a.py", bytes(content))).toMatchObject({
      ok: false,
      complete: false,
      diagnostics: [{ code: "invalid-file", message: expect.stringContaining(words) }],
    });
  });

  test("a string's length counts characters, and text is not decoded again", async () => {
    const source = (text) => `# coding: gbk\nx = np.ones(len("${text}"))`;
    for (const content of [bytes(source("\xd6\xd0\xce\xc4")), source("中文")])
      expect((await only("a.py", content)).values[0].shape).toEqual([2]);
  });
});

describe("notebooks", () => {
  test("are told by their content, and spans count within a cell", async () => {
    const markdown = { cell_type: "markdown", source: "# Don't (" };
    const content = notebookOf(markdown, "n = 2", "pass\r\nif n:\r\n  x = np.ones(n)");
    const { files, sources } = await checkProject({ saved: content }, { entries: ["saved"] });
    const span = { file: "saved", cell: 3, line: 3, column: 3, start: 15, end: 16 };
    expect([files[0].values[0].span, sources[1].cell, sources[1].text[15]]).toEqual([span, 3, "x"]);
  });

  test.each([
    [
      "bare magics",
      ["matplotlib inline", "load_ext autoreload", "env A=1", "ls", "x = np.ones(2)"],
    ],
    ["a bare time", ["time x = np.ones(2)"]],
    ["a bare run, which may define anything", ["run other.py", "f()\nx = np.ones(2)"]],
    ["a magic's name as a variable", ["cat = np.ones(2)", "x = cat"]],
    ["capture above bash", ["%%capture\n%%bash\nif true; then ls; fi", "x = np.ones(2)"]],
    [
      "capture above a bare magic",
      ["%%capture\npip install a", "\n%%capture\n%%time\nx = np.ones(2)"],
    ],
    ["timeit's own scope", ["y = np.ones(2)", "%%timeit\ny = np.ones(3)", "x = y"]],
    ["timeit's first statement", ["%%timeit -n 10 -r3 y = np.ones(2)\nx = y"]],
    ["an indented cell", ["  if True:\n    y = 2\n  x = np.ones(y)"]],
    ["prompts", [">>> x = np.ones(2)"]],
  ])("follow IPython: %s", async (_, cells) => {
    const { diagnostics, values } = await only("a.ipynb", notebookOf(...cells));
    expect([diagnostics, values.find(({ name }) => name === "x")?.shape]).toEqual([[], [2]]);
  });

  test("a variable hides the magic of its name", async () => {
    const { diagnostics } = await only(
      "a.ipynb",
      notebookOf("cat = np.ones(2)", "cat - np.ones(3)"),
    );
    expect(diagnostics).toMatchObject([{ code: "shape-mismatch", span: { cell: 2 } }]);
  });

  test("import their siblings", async () => {
    const project = {
      "n/a.ipynb": notebookOf("from b import N\nx = np.ones(N)"),
      "n/b.py": "N = 2",
    };
    expect((await checkProject(project)).files[0].values[0].shape).toEqual([2]);
  });

  test("in another language are no part of a folder's check", async () => {
    const julia = JSON.stringify({ cells: [], metadata: { kernelspec: { language: "julia" } } });
    expect((await checkProject({ "a.ipynb": julia })).files).toEqual([]);
  });
});

describe("fixProject", () => {
  const model = (size, remark = "") =>
    `import torch\nfc = torch.nn.Linear(${size}, 2)  # ${remark}\nfc(torch.ones(8, 4))\n`;

  test.each([
    ["a string", (size) => `\ufeff${model(size)}`],
    [
      "UTF-8 with a mark and CRLF",
      (size) => Buffer.from(`\ufeff# 😀\r\n${model(size).replaceAll("\n", "\r\n")}`),
    ],
    ["UTF-16", (size) => utf16(model(size, "é"))],
    ["big-endian UTF-16", (size) => utf16(model(size, "é")).swap16()],
    ["GBK", (size) => bytes(`# coding: gbk \xd6\xd0\n${model(size, "\xce\xc4")}`)],
    ["Latin-1", (size) => bytes(`# coding: latin-1 \xe9\n${model(size, "\x81\xff")}`)],
    ["a console's text", (size) => model(size).replace(/^(?=.)/gm, ">>> ")],
    [
      "a notebook",
      (size) =>
        notebookOf("# é", `# é\n${model(size)}`)
          .replaceAll("é", "\\u00e9")
          .replace('"metadata": {}', '"metadata": {"9": 1.0, "1": 12345678901234567890}')
          .replaceAll("\n", "\r\n"),
    ],
    [
      "a notebook on one line",
      (size) => JSON.stringify({ cells: [{ cell_type: "code", source: model(size) }] }),
    ],
  ])("changes nothing but the size in %s", async (_, saved) => {
    const { edits, declined } = await fixProject({ a: saved(500) }, { entries: ["a"] });
    expect([declined, edits[0].fixes]).toMatchObject([[], [{ replaced: "500", text: "4" }]]);
    expect(Buffer.from(edits[0].after).toString("latin1")).toBe(
      Buffer.from(saved(4)).toString("latin1"),
    );
  });

  const shared = (...sizes) => ({
    "model.py": "import torch\nfc = torch.nn.Linear(5, 2)",
    ...Object.fromEntries(
      sizes.map((size, i) => [
        `run${i}.py`,
        `import torch, model\nmodel.fc(torch.ones(8, ${size}))`,
      ]),
    ),
  });

  test("edits another file, once for all that ask", async () => {
    expect((await fixProject(shared(4, 4))).edits).toMatchObject([
      { file: "model.py", after: "import torch\nfc = torch.nn.Linear(4, 2)" },
    ]);
  });

  test.each([
    ["two scripts want different sizes", shared(3, 4), "overlaps"],
    ["another script needs the size as it is", shared(4, 5), "run1.py would have an error"],
    // Shift JIS has two spellings of this character, and encoders write the other.
    [
      "its bytes would change",
      { "a.py": bytes(`# coding: cp932\n${model(5, "\x87\x90")}`) },
      "other parts",
    ],
    [
      "a notebook repeats a key",
      { "a.ipynb": notebookOf(model(5)).replace('"outputs"', '"source"') },
      "other parts",
    ],
  ])("declines when %s", async (_, files, words) => {
    const { edits, declined } = await fixProject(files);
    expect([edits, declined[0].reason]).toEqual([[], expect.stringContaining(words)]);
  });

  test("keeps a harmless fix beside one that it declines", async () => {
    const { edits } = await fixProject({ ...shared(4, 5), "z.py": model(5) });
    expect(edits).toMatchObject([{ file: "z.py", after: model(4) }]);
  });

  test("never appends the call that a note suggests", async () => {
    const idle = `import torch
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = torch.nn.Linear(5, 2)
    def forward(self, x):
        return self.fc(x)`;
    expect((await only("a.py", idle)).notes[0].fix).toBeDefined();
    expect(await fixProject({ "a.py": idle })).toEqual({ edits: [], declined: [] });
  });
});
