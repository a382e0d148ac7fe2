// The command, on files of the size that people have.

import { execFileSync } from "node:child_process";
import { closeSync, fsyncSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { cast } from "tensorspec";
import { streamGguf, streamSafetensors } from "tensorspec/files";
import { report, reportCost, weights } from "./measure";
import { inFreshNode } from "./node-only";

const COMMAND = path.resolve("dist/cli/main.js");
const THREADS = String(os.availableParallelism());

function timed(program, ...args) {
  const start = performance.now();
  execFileSync(program, args, { stdio: "ignore" });
  return performance.now() - start;
}

const command = (...args) => timed(process.execPath, COMMAND, ...args);

/** The rivals take turns, and each keeps its best time. */
function bestOf(rivals) {
  const rounds = Array.from({ length: 3 }, () => Object.values(rivals).map((run) => run()));
  const best = (i) => Math.min(...rounds.map((round) => round[i]));
  return Object.fromEntries(Object.keys(rivals).map((name, i) => [name, best(i)]));
}

async function inFolder(work) {
  const folder = await mkdtemp(path.join(os.tmpdir(), "tensorspec-"));
  await work((name) => path.join(folder, name)).finally(() => rm(folder, { recursive: true }));
}

const SAVE = `import sys, torch
torch.save({f"layers.{i}.weight": torch.randn(1024, 2048) for i in range(256)}, sys.argv[1])`;
const LOAD = `import sys, time, torch
start = time.perf_counter(); loaded = torch.load(sys.argv[1]); print(1000 * (time.perf_counter() - start))`;
const LIST = `const start = performance.now();
  await (await import("tensorspec/files")).openTensors(process.argv[1]);
  console.log(performance.now() - start)`;
const PEAK =
  "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";

function peakOf(...args) {
  const printed = execFileSync(process.execPath, ["--import", PEAK, COMMAND, ...args], {
    encoding: "utf8",
  });
  return Math.round((Number(printed.trim().split("\n").at(-1)) * 1024) / 1e6);
}

export async function pytorchFile() {
  console.log("\nA 2 GiB .pt file of 256 tensors");
  const python = process.env.TORCH_PYTHON;
  if (!python) return console.log("Skipped: set TORCH_PYTHON to a Python that has PyTorch.");
  await inFolder(async (pathOf) => {
    const file = pathOf("model.pt");
    execFileSync(python, ["-c", SAVE, file]);
    const load = () => Number(execFileSync(python, ["-c", LOAD, file]));
    report(
      "importing and listing, against loading alone",
      bestOf({ ours: () => inFreshNode(LIST, file), "torch.load": load }),
    );
    report(
      "inspect, against a Python that loads it",
      bestOf({
        ours: () => command("inspect", file),
        Python: () => timed(python, "-c", LOAD, file),
      }),
    );
    for (const [output, ...options] of [
      ["a.safetensors"],
      ["a.safetensors", "--dtype", "float16"],
      ["a.gguf", "--dtype", "q8_0"],
    ])
      console.log(
        `convert to ${[output, ...options].join(" ")}: the process peaks at ${peakOf("convert", file, pathOf(output), "--force", ...options)} MB`,
      );
  });
}

const LAYERS = 24;
const SIDE = 4096;
const HALVE = `import os, sys, time
from safetensors.torch import load_file, save_file
start = time.perf_counter()
save_file({name: each.half() for name, each in load_file(sys.argv[1]).items()}, sys.argv[2])
if sys.argv[3] == "true": os.fsync(os.open(sys.argv[2], os.O_RDONLY))
print(1000 * (time.perf_counter() - start))`;

/** With a deviation of 0.02, so that as in a real model, a few are subnormal in float16. */
function layersOf(dtype) {
  const values = cast(
    weights(SIDE * SIDE).map((value) => 0.04 * value),
    dtype,
  );
  const layer = { dtype, shape: [SIDE, SIDE], data: () => values };
  return streamSafetensors(Array.from({ length: LAYERS }, (_, i) => ({ ...layer, name: `${i}` })));
}

function flushedCopy(input, output) {
  const start = performance.now();
  const [from, to, buffer] = [openSync(input), openSync(output, "w"), Buffer.alloc(2 ** 22)];
  for (let count = readSync(from, buffer); count > 0; count = readSync(from, buffer))
    writeSync(to, buffer, 0, count);
  fsyncSync(to);
  closeSync(from);
  closeSync(to);
  return performance.now() - start;
}

export async function commands() {
  const bytes = 2 * LAYERS * SIDE * SIDE;
  console.log(`\nThe command on ${Math.round(bytes / 1e6)} MB of bfloat16, with its start-up`);
  const python = process.env.TORCH_PYTHON;
  await inFolder(async (pathOf) => {
    const [input, halves, output] = ["in", "halves", "out"].map(pathOf);
    await writeFile(input, layersOf("bfloat16"), { flush: true });
    await writeFile(halves, layersOf("float16"), { flush: true });
    const afresh = (write) => () => {
      rmSync(output, { force: true });
      return write();
    };
    const torch = (flushes) =>
      afresh(() => Number(execFileSync(python, ["-c", HALVE, input, output, `${flushes}`])));
    const { ours, copy, ...peers } = bestOf({
      ours: afresh(() => command("convert", input, output, "--dtype", "float16")),
      copy: afresh(() => flushedCopy(input, output)),
      ...(python && { PyTorch: torch(false), "PyTorch, flushed": torch(true) }),
    });
    reportCost("convert to float16", { ours, "a flushed copy": copy });
    if (python) report("the same, not counting PyTorch's import", { ours, ...peers });
    for (const [files, ...args] of [
      [1, "inspect", input, "--stats"],
      [2, "diff", input, halves],
    ]) {
      const times = bestOf({
        ours: () => command(...args),
        "one thread": () => command(...args, "--threads", "1"),
      });
      report(`${args[0]}: ${((files * bytes) / times.ours / 1e6).toFixed(2)} GB a second`, times);
    }
  });
}

/** A Llama of 218 million float16 weights, with as much metadata as llama-quantize asks for. */
function llama() {
  const [width, hidden, layers] = [1024, 2816, 16];
  const values = cast(weights(2 ** 23), "float16");
  const matrix = (name, rows, columns) => ({
    name: `${name}.weight`,
    type: "float16",
    shape: [rows, columns],
    data: () => values.subarray(0, rows * columns),
  });
  const blocks = Array.from({ length: layers }, (_, i) => [
    ...["q", "k", "v", "output"].map((part) => matrix(`blk.${i}.attn_${part}`, width, width)),
    ...["gate", "up"].map((part) => matrix(`blk.${i}.ffn_${part}`, hidden, width)),
    matrix(`blk.${i}.ffn_down`, width, hidden),
  ]);
  return streamGguf(
    [matrix("token_embd", 6144, width), matrix("output", 6144, width), ...blocks.flat()],
    {
      "general.architecture": "llama",
      "llama.block_count": layers,
      "llama.context_length": 512,
      "llama.embedding_length": width,
      "llama.feed_forward_length": hidden,
      "llama.attention.head_count": 16,
      "llama.attention.layer_norm_rms_epsilon": 1e-5,
    },
  );
}

export async function quantizing() {
  console.log(`\nconvert, against llama-quantize, on ${THREADS} threads`);
  const python = process.env.GGML_PYTHON;
  if (!python)
    return console.log("Skipped: set GGML_PYTHON to a Python that has llama.cpp beside it.");
  const peer = path.join(path.dirname(python), "llama-quantize");
  await inFolder(async (pathOf) => {
    const [input, output] = [pathOf("in.gguf"), pathOf("out.gguf")];
    await writeFile(input, llama());
    for (const type of ["q8_0", "q4_k"])
      report(
        type,
        bestOf({
          ours: () =>
            command("convert", input, output, "--dtype", type, "--threads", THREADS, "--force"),
          "llama-quantize": () => timed(peer, "--pure", input, output, type, THREADS),
        }),
      );
  });
}
