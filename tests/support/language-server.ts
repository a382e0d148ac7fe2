import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import path from "node:path";
import { Editor } from "./editor";
import { saveIn } from "./folders";
import { installPacked } from "./install";

export const MODEL = `from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(16, 4)

    def forward(self, x):
        h = self.fc(x)
        return h.relu()
`;

export const TRAIN = `import torch
from model import Net

net = Net()
data = torch.ones(8, 16)
scores = net(data)
`;

export const errorsAmong = (diagnostics) => diagnostics.filter(({ severity }) => severity === 1);
export const hasError = (diagnostics) => errorsAmong(diagnostics).length > 0;
export const isEmpty = (diagnostics) => diagnostics.length === 0;

/** Gives a function that starts the installed server on a new folder of files. */
export function installedServer() {
  let installed;
  const editors = [];
  beforeAll(() => {
    installed = realpathSync(installPacked().folder);
  });
  afterEach(() => {
    for (const editor of editors.splice(0)) {
      editor.connection.dispose();
      editor.process.kill();
    }
  });
  afterAll(() => rmSync(installed, { recursive: true }));

  return async (files, { env, args = [], params } = {}) => {
    const folder = mkdtempSync(path.join(installed, "work-"));
    await saveIn(folder, files);
    const program = path.join(installed, "node_modules", ".bin", "tensorspec");
    const editor = new Editor(folder, [program, "lsp", ...args], {
      VIRTUAL_ENV: "",
      CONDA_PREFIX: "",
      ...env,
    });
    editors.push(editor);
    await editor.initialize(typeof params === "function" ? params(editor) : params);
    return editor;
  };
}
