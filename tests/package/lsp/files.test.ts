import { rename, rm, symlink } from "node:fs/promises";
import path from "node:path";
import { writeNpy } from "tensorspec/files";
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

describe("buffers and the disk", () => {
  const MAIN =
    "import torch, json, sizes\nx = torch.ones(sizes.ROWS, json.load(open('c.json'))['columns'])\n";
  const FILES = { "main.py": MAIN, "sizes.py": "ROWS = 2", "c.json": '{"columns": 3}' };

  test("a buffer wins over the disk, until it is closed", async () => {
    const editor = await start(FILES);
    editor.open("main.py");
    editor.open("sizes.py", "ROWS = 5");
    editor.open("c.json", '{"columns": 7}', "json");
    expect(await editor.hints("main.py")).toEqual({ 2: "float32[5, 7]" });
    editor.close("sizes.py");
    editor.close("c.json");
    expect(await editor.hints("main.py")).toEqual({ 2: "float32[2, 3]" });
  });

  const array = async (length) =>
    new Uint8Array(
      await new Response(
        writeNpy({ dtype: "float32", shape: [length], data: new Float32Array(length) }),
      ).arrayBuffer(),
    );

  test("changes on disk are noticed, with no word from the editor", async () => {
    const main =
      "import numpy as np\nfrom pack.sizes import N\ny = np.load('data/x.npy') + np.ones(N)\n";
    const editor = await start({
      "main.py": main,
      "pack/sizes.py": "N = 2",
      "data/x.npy": await array(2),
    });
    const at = (name) => path.join(editor.folder, name);
    editor.open("main.py");
    expect(await editor.diagnostics("main.py")).toEqual([]);

    await saveIn(editor.folder, { "pack/sizes.py": "N = 3" });
    await editor.diagnostics("main.py", hasError);
    await saveIn(editor.folder, { "data/x.npy": await array(3) });
    await editor.diagnostics("main.py", isEmpty);
    await saveIn(editor.folder, { "pack/.draft": "N = 4" });
    await rename(at("pack/.draft"), at("pack/sizes.py"));
    await editor.diagnostics("main.py", hasError);

    await saveIn(editor.folder, { "new/deep/b.py": "np.ones(2) + np.ones(3)" });
    await editor.diagnostics("new/deep/b.py", hasError);
    await rm(at("new"), { recursive: true });
    await editor.diagnostics("new/deep/b.py", isEmpty);
  });

  test("a file of data that was missing is noticed when it comes", async () => {
    const editor = await start({ "a.py": "y = np.load('x.npy') + np.ones(2)" });
    editor.open("a.py");
    expect(errorsAmong(await editor.diagnostics("a.py"))).toEqual([]);
    await saveIn(editor.folder, { "x.npy": await array(3) });
    await editor.diagnostics("a.py", hasError);
  });

  test("a file that the project's settings leave out is checked while it is open", async () => {
    const editor = await start({
      ".gitignore": "scratch/",
      "scratch/a.py": "np.ones(2) + np.ones(3)",
    });
    editor.open("scratch/a.py");
    await editor.diagnostics("scratch/a.py", hasError);
    editor.close("scratch/a.py");
    await editor.diagnostics("scratch/a.py", isEmpty);
  });

  test("installed packages are found where the settings say, and are not checked themselves", async () => {
    const installed = "env/site-packages/blocks.py";
    const editor = await start(
      {
        "a.py": "import blocks\nx = blocks.make()\n",
        [installed]: "import torch\ndef make():\n    return torch.ones(7)\n",
      },
      { params: { initializationOptions: { sitePackages: ["env/site-packages"] } } },
    );
    editor.open("a.py");
    editor.open(installed);
    expect(await editor.hints("a.py")).toEqual({ 2: "float32[7]" });
    expect(await editor.hints(installed)).toEqual({});
  });
});

describe("roots", () => {
  test("with no folder, a file is checked with those beside it", async () => {
    const files = { "model.py": MODEL, "train.py": TRAIN, "other.py": "np.ones(2) + np.ones(3)" };
    const editor = await start(files, { params: { rootUri: null } });
    editor.open("model.py");
    expect(await editor.hints("model.py")).toMatchObject({ 10: "float32[8, 4]" });
    editor.open("untitled:Untitled-1", "x = np.ones(2)");
    expect(await editor.hints("untitled:Untitled-1")).toEqual({ 1: "float64[2]" });
    expect(editor.published.has(editor.uriOf("other.py"))).toBe(false);
  });

  test("a folder within another shares its project, and so does a link into it", async () => {
    const editor = await start(
      {
        "work/lib/model.py": MODEL,
        "work/train.py": TRAIN.replace("from model", "from lib.model").replace("16", "20"),
      },
      {
        params: ({ uriOf }) => ({
          workspaceFolders: ["work/lib", "work"].map((name) => ({ name, uri: uriOf(name) })),
        }),
      },
    );
    await editor.diagnostics("work/lib/model.py", hasError);
    await symlink("work", path.join(editor.folder, "link"));
    editor.open("link/lib/model.py", MODEL.replace("16", "20"));
    expect(await editor.hints("link/lib/model.py")).toMatchObject({ 10: "float32[8, 4]" });
    await editor.diagnostics("work/lib/model.py", isEmpty);
  });

  test("a folder may be made after the editor has named it", async () => {
    const editor = await start({}, { params: ({ uriOf }) => ({ rootUri: uriOf("later") }) });
    editor.open("later/a.py", "import sizes\nx = np.ones(2)");
    await editor.hints("later/a.py");
    await saveIn(editor.folder, { "later/sizes.py": "N = 5" });
    editor.replace("later/a.py", "2", "sizes.N");
    expect(await editor.hints("later/a.py")).toEqual({ 2: "float64[5]" });
  });

  test("each folder of a workspace is a project, and they may come and go", async () => {
    const main = "import sizes\nx = np.ones(sizes.N) + np.ones(2)";
    const folder = (editor, name) => ({ name, uri: editor.uriOf(name) });
    const editor = await start(
      { "a/main.py": main, "a/sizes.py": "N = 2", "b/main.py": main, "b/sizes.py": "N = 3" },
      { params: (editor) => ({ workspaceFolders: [folder(editor, "a")] }) },
    );
    const change = (event) => editor.tell("workspace/didChangeWorkspaceFolders", { event });
    change({ added: [folder(editor, "b")], removed: [] });
    await editor.diagnostics("b/main.py", hasError);
    change({ added: [], removed: [folder(editor, "b")] });
    await editor.diagnostics("b/main.py", isEmpty);
    expect(editor.published.has(editor.uriOf("a/main.py"))).toBe(false);
  });
});

describe("notebooks", () => {
  const cell = (id) => `vscode-notebook-cell:/n.ipynb#${id}`;
  const listed = (ids) => ids.map((id) => ({ kind: id === "text" ? 1 : 2, document: cell(id) }));

  async function openedNotebook(sources) {
    const editor = await start({ "model.py": MODEL, "n.ipynb": '{"cells": []}' });
    const notebookDocument = { uri: editor.uriOf("n.ipynb"), version: 1 };
    editor.tell("notebookDocument/didOpen", {
      notebookDocument: {
        ...notebookDocument,
        notebookType: "jupyter-notebook",
        cells: listed(Object.keys(sources)),
      },
      cellTextDocuments: Object.entries(sources).map(([id, text]) =>
        editor.item(cell(id), text, id === "text" ? "markdown" : "python"),
      ),
    });
    const change = (cells) =>
      editor.tell("notebookDocument/didChange", { notebookDocument, change: { cells } });
    return { editor, change };
  }

  test("each cell has its own hints, hovers, diagnostics and fixes", async () => {
    const { editor, change } = await openedNotebook({
      a: "%matplotlib inline\nimport torch\nfc = torch.nn.Linear(5, 2)",
      text: "# Données",
      b: "%%time\nx = torch.ones(8, 4)\ny = fc(x)",
    });
    expect(await editor.hints(cell("b"))).toEqual({ 2: "float32[8, 4]" });
    expect(await editor.hover(cell("b"), "x)")).toBe("float32[8, 4]");
    expect(errorsAmong(await editor.diagnostics(cell("b")))).toMatchObject([
      { range: editor.rangeOf(cell("b"), "fc(x)") },
    ]);
    const [fix] = await editor.actions(cell("b"), "fc(x)");
    expect(fix.edit.changes).toEqual({
      [cell("a")]: [{ range: editor.rangeOf(cell("a"), "5"), newText: "4" }],
    });
    change({ textContent: [editor.change(cell("a"), "5", "4")] });
    expect(await editor.hints(cell("b"))).toMatchObject({ 3: "float32[8, 2]" });
    await editor.diagnostics(cell("b"), isEmpty);
  });

  test("cells may be moved, added and removed", async () => {
    const { editor, change } = await openedNotebook({
      a: "n = 2",
      b: "n = 3",
      c: "x = np.ones(n) + np.ones(2)",
    });
    await editor.diagnostics(cell("c"), hasError);
    change({ structure: { array: { start: 0, deleteCount: 2, cells: listed(["b", "a"]) } } });
    expect(await editor.hints(cell("c"))).toEqual({ 1: "float64[2]" });
    change({
      structure: {
        array: { start: 2, deleteCount: 0, cells: listed(["d"]) },
        didOpen: [editor.item(cell("d"), "n = 9")],
      },
    });
    await editor.diagnostics(cell("c"), hasError);
    change({ structure: { array: { start: 3, deleteCount: 1 }, didClose: [{ uri: cell("c") }] } });
    await editor.until(() => isEmpty(editor.published.get(cell("c")).diagnostics));
  });

  test("one that is closed says in words where its fault is", async () => {
    const cells = [
      { cell_type: "markdown", source: "Hi" },
      { cell_type: "code", source: "\nnp.ones(2) + np.ones(3)" },
    ];
    const editor = await start({ "n.ipynb": JSON.stringify({ cells }) });
    expect(await editor.diagnostics("n.ipynb")).toMatchObject([
      { message: expect.stringMatching(/^n.ipynb, cell 2, line 2: /) },
    ]);
  });
});
