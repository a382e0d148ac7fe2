// In a browser, the extension runs the server with no disk, and lends it the editor's way to read.

import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { buildSync } from "esbuild";
import { Editor } from "../../support/editor";
import { hasError, MODEL, TRAIN } from "../../support/language-server";
import { projectPath } from "../../support/reference";

const ROOT = "vscode-vfs://github/me/repo";
const FILES = {
  "nets/model.py": MODEL,
  "train.py": `import json\n${TRAIN.replace("from model", "from nets.model").replace("16", "json.load(open('c.json'))['n']")}`,
  "c.json": '{"n": 16}',
  "tools/bad.py": "np.ones(2) + np.ones(3)",
};

const SERVER = `
  import { createConnection } from "vscode-languageserver/node";
  import { nodePlatform } from "./node/platform.js";
  import { startServer } from "./server.js";

  const files = ${JSON.stringify(FILES)};
  const nameOf = (uri) => uri.slice(${ROOT.length + 1});
  async function list(uri) {
    const start = nameOf(uri).replace(/(.)\\/?$/, "$1/");
    const below = Object.keys(files).filter((name) => name.startsWith(start));
    const items = below.map((name) => name.slice(start.length).split("/"));
    return items.length > 0 ? items.map(([first, more]) => [first, more !== undefined]) : null;
  }
  const read = async (uri) => (nameOf(uri) in files ? Buffer.from(files[nameOf(uri)]) : null);
  startServer(createConnection(process.stdin, process.stdout), {
    ...nodePlatform(${JSON.stringify(projectPath("dist", "lsp", "thread.js"))}),
    hasDisk: false,
    files: { list, read },
  });`;

test("a project that only the editor can read is checked whole", async () => {
  const folder = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
  const outfile = path.join(folder, "server.cjs");
  buildSync({
    stdin: { contents: SERVER, resolveDir: projectPath("web", "lsp") },
    bundle: true,
    platform: "node",
    outfile,
  });
  const editor = new Editor(folder, [process.execPath, outfile]);
  try {
    await editor.initialize({ rootUri: ROOT });
    editor.open(`${ROOT}/nets/model.py`, MODEL);
    expect(await editor.hints(`${ROOT}/nets/model.py`)).toMatchObject({ 10: "float32[8, 4]" });
    await editor.diagnostics(`${ROOT}/tools/bad.py`, hasError);
  } finally {
    await editor.quit();
    rmSync(folder, { recursive: true });
  }
});
