import { execFileSync, spawnSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { check } from "tensorspec/check";
import { checkProject } from "tensorspec/project";
import { saveIn } from "../support/folders";
import { duration, race, report } from "./measure";
import { inFreshNode } from "./node-only";

export const COMMAND = path.resolve("dist", "cli", "main.js");
const ROUNDS = 3;

export async function inFolder(files, work) {
  const folder = await mkdtemp(path.join(os.tmpdir(), "tensorspec-"));
  await saveIn(folder, files);
  await work(folder).finally(() => rm(folder, { recursive: true }));
}

function runIn(cwd, program, ...args) {
  const { status, stderr } = spawnSync(program, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
  if (status !== 0 && status !== 1) throw new Error(`${program} failed: ${stderr}`);
}

/** Each error has a fix, which has to be verified. */
const faulty = (count) =>
  `import torch\n${Array.from(
    { length: count },
    (_, i) => `fc${i} = torch.nn.Linear(5, 2)\ny${i} = fc${i}(torch.ones(8, 4))\n`,
  ).join("")}`;

export async function manyErrors() {
  console.log("\nMany errors: twice as many should take twice as long");
  const counts = [200, 400, 800];
  const files = Object.fromEntries(counts.map((count) => [`${count}.py`, faulty(count)]));
  if (check(files["800.py"]).diagnostics.length !== 800) throw new Error("Errors were missed.");
  await inFolder(files, async (folder) => {
    const ways = {
      check: (name) => check(files[name]),
      "the command": (name) => runIn(folder, process.execPath, COMMAND, "check", name),
    };
    for (const [way, run] of Object.entries(ways)) {
      const rivals = counts.map((count) => [count, () => run(`${count}.py`)]);
      const times = await race(Object.fromEntries(rivals), ROUNDS);
      for (const count of counts) {
        const growth = `${(times[count] / times[200]).toFixed(1)}× the time of 200`;
        const title = `${count} errors, ${way}`;
        console.log(`${title.padEnd(44)} ${duration(times[count]).padStart(8)}   ${growth}`);
      }
    }
  });
}

const block = (i) => `import torch
from torch import nn

from settings import HEADS, WIDTH


class Block${i}(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.mlp = nn.Sequential(nn.Linear(WIDTH, ${64 + i}), nn.GELU(), nn.Linear(${64 + i}, WIDTH))

    def forward(self, x):
        batch, length, _ = x.shape
        qkv = self.qkv(self.norm(x)).view(batch, length, 3, HEADS, WIDTH // HEADS)
        q, k, v = qkv.permute(2, 0, 3, 1, 4).unbind(0)
        scores = torch.softmax(q @ k.transpose(-1, -2) / WIDTH**0.5, dim=-1)
        x = x + (scores @ v).transpose(1, 2).reshape(batch, length, WIDTH)
        return x + self.mlp(x)
`;

/** 50 Python files: settings, a package of 47 blocks, and a script that calls them all. */
export function generatedProject() {
  const numbers = Array.from({ length: 47 }, (_, i) => i);
  return {
    "pyproject.toml": "[tool.pyrefly]\n",
    "settings.py": "WIDTH = 64\nHEADS = 4\n",
    "blocks/__init__.py": numbers.map((i) => `from .block${i} import Block${i}\n`).join(""),
    ...Object.fromEntries(numbers.map((i) => [`blocks/block${i}.py`, block(i)])),
    "train.py": `import torch

import blocks

model = torch.nn.Sequential(${numbers.map((i) => `blocks.Block${i}()`).join(", ")})
y = model(torch.randn(8, 16, 64))
`,
  };
}

export async function project() {
  console.log("\nA project of 50 files");
  const hasPyrefly = spawnSync("pyrefly", ["--version"]).status === 0;
  if (!hasPyrefly) console.log("For a ratio to Pyrefly, put pyrefly on the PATH.");
  await inFolder(generatedProject(), async (folder) => {
    const { ok, complete } = await checkProject(folder);
    if (!ok || !complete) throw new Error("The project is not checked in full.");
    const { inProcess, command, ...peer } = await race(
      {
        inProcess: () => checkProject(folder),
        command: () => runIn(folder, process.execPath, COMMAND, "check", "."),
        Pyrefly: hasPyrefly && (() => runIn(folder, "pyrefly", "check")),
      },
      ROUNDS,
    );
    report("checkProject, after start-up", { ours: inProcess, ...peer });
    report("tensorspec check .", { ours: command, ...peer });
  });
  const first = `const t = performance.now();
    (await import("tensorspec/check")).check("import torch\\ntorch.nn.Linear(4, 2)(torch.ones(8, 4))");
    console.log(performance.now() - t)`;
  const times = Array.from({ length: 7 }, () => inFreshNode(first));
  report("the first check in a new process", { ours: Math.min(...times) });
}

const LLAMA = `import torch
from transformers import LlamaConfig, LlamaForCausalLM

with torch.device("meta"):
    model = LlamaForCausalLM(LlamaConfig(num_hidden_layers=32))
    logits = model(torch.zeros(2, 16, dtype=torch.long)).logits
`;

export async function llama() {
  console.log("\nA Llama of 32 layers, from transformers' own source");
  const python = process.env.TORCH_PYTHON;
  if (!python) return console.log("Skipped: set TORCH_PYTHON to a Python that has transformers.");
  const where = "import site; print(site.getsitepackages()[0])";
  const packages = execFileSync(python, ["-c", where], { encoding: "utf8" }).trim();
  await inFolder({ "llama.py": LLAMA }, async (folder) => {
    const { ok, complete } = await checkProject(folder, { sitePackages: [packages] });
    if (!ok || !complete) throw new Error("The model is not checked in full.");
    const check = [COMMAND, "check", "llama.py", "--site-packages", packages];
    const rivals = {
      ours: () => runIn(folder, process.execPath, ...check),
      Python: () => execFileSync(python, ["llama.py"], { cwd: folder }),
    };
    report("the command, against the meta device", await race(rivals, ROUNDS));
  });
}
