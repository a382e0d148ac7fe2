import { execFileSync } from "node:child_process";
import { mkdtemp, open, readFile, rm, truncate, writeFile } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { gguf } from "@huggingface/gguf";
import { load } from "npyjs";
import { cast } from "tensorspec";
import { check } from "tensorspec/check";
import {
  openSafetensors,
  openTensors,
  readNpy,
  writeNpy,
  writeSafetensors,
} from "tensorspec/files";
import { decodeBlocks, listBlockFormats } from "tensorspec/quant";
import { entry, ggufFile, safetensorsFile } from "../support/files";
import { inWasmMemory } from "./arenas";
import { race, raceBriefly, report, weights } from "./measure";
import { blocksOf } from "./quant";
import { decoders } from "./quant-baselines";
import { PROGRAM } from "./scaling";

/** The number that a script prints, run in a process of its own. */
export const inFreshNode = (script, ...args) =>
  Number(
    execFileSync(process.execPath, ["--input-type=module", "-e", script, ...args], {
      stdio: "pipe",
    }),
  );

export function startUp() {
  console.log("\nFrom import to first answer, in a new process");
  const time = (script) =>
    inFreshNode(
      `const t = performance.now(); ${script}([2, 1], [3]); console.log(performance.now() - t)`,
    );
  const best = (script) => Math.min(...Array.from({ length: 7 }, () => time(script)));
  report("start-up", {
    ours: best('(await import("tensorspec")).broadcastShapes'),
    "TensorFlow.js": best(
      '(await import("@tensorflow/tfjs-core")).backend_util.assertAndGetBroadcastShape',
    ),
  });
}

export async function tracing() {
  console.log("\ncheck, against tracing with TensorFlow");
  const python = process.env.TENSORFLOW_PYTHON;
  if (!python)
    return console.log("Skipped: set TENSORFLOW_PYTHON to a Python that has TensorFlow.");
  const traced = Number(
    execFileSync(python, ["tests/bench/trace.py"], { input: PROGRAM, stdio: "pipe" }),
  );
  for (let i = 0; i < 3000; i++) check(PROGRAM);
  report("25 lines", { ...(await race({ ours: () => check(PROGRAM) })), TensorFlow: traced });
}

export async function transformer() {
  console.log("\ncheck, against importing PyTorch and running the program");
  const python = process.env.TORCH_PYTHON;
  if (!python) return console.log("Skipped: set TORCH_PYTHON to a Python that has PyTorch.");
  const file = "tests/bench/transformer.py";
  const source = await readFile(file, "utf8");
  const { ok, complete } = check(source);
  if (!ok || !complete) throw new Error(`${file} is not checked in full.`);
  const inPython = () => {
    const start = performance.now();
    execFileSync(python, [file]);
    return performance.now() - start;
  };
  const Python = Math.min(inPython(), inPython(), inPython());
  report("300 lines", { ...(await race({ ours: () => check(source) })), Python });
  const first = `const source = (await import("node:fs")).readFileSync("${file}", "utf8");
    const t = performance.now();
    (await import("tensorspec/check")).check(source);
    console.log(performance.now() - t)`;
  report("the same, in a new process", { ours: inFreshNode(first), Python });
}

const sourceOf = (handle, size) => ({
  size,
  read: async (offset, length) =>
    (await handle.read(Buffer.allocUnsafe(length), 0, length, offset)).buffer,
});

async function largeTensor(file) {
  const length = 2 ** 27;
  const data = new Uint16Array(length).fill(0x3f80);
  await writeFile(
    file,
    writeSafetensors({ t: { data, shape: [length], dtype: "bfloat16" } }).stream(),
  );
  const handle = await open(file);
  const source = sourceOf(handle, (await handle.stat()).size);
  const opened = await openSafetensors(source);
  const wholly = async () =>
    cast(await source.read(source.size - 2 * length, 2 * length), "float32", { from: "bfloat16" });
  report(
    "256 MB of bfloat16 as float32",
    await race({ ours: () => opened.read("t", { as: "float32" }), "read, then cast": wholly }, 3),
  );
  await handle.close();

  const extra = inFreshNode(
    `const { openSafetensors } = await import("tensorspec/files");
     const handle = await (await import("node:fs/promises")).open(process.argv[1]);
     const file = await openSafetensors((${sourceOf})(handle, (await handle.stat()).size));
     let peak = 0;
     const before = process.memoryUsage.rss();
     const { data } = await file.read("t", { as: "float32", onProgress: () => (peak = Math.max(peak, process.memoryUsage.rss())) });
     console.log(peak - before - data.byteLength);`,
    file,
  );
  console.log(
    `${"peak memory beyond the result".padEnd(44)} ${(extra / 2 ** 20).toFixed(0).padStart(5)} MB`,
  );
}

async function fortranOrder() {
  const blob = writeNpy({ data: weights(2 ** 24), shape: [4096, 4096] });
  const rowMajor = Buffer.from(await blob.arrayBuffer());
  const columnMajor = Buffer.from(rowMajor);
  columnMajor.write("True ", columnMajor.indexOf("False"));
  const rivals = { ours: () => readNpy(columnMajor), "C order": () => readNpy(rowMajor) };
  report("npy, 16M float32 in Fortran order", await race(rivals, 3));
}

export async function files() {
  console.log("\nFiles");
  await fortranOrder();
  const folder = await mkdtemp(path.join(os.tmpdir(), "tensorspec-"));
  await largeTensor(path.join(folder, "large.safetensors")).finally(() =>
    rm(folder, { recursive: true }),
  );
  for (const dtype of ["float32", "float16"]) {
    const blob = writeNpy({ data: cast(weights(2 ** 24), dtype), shape: [4096, 4096], dtype });
    const buffer = await blob.arrayBuffer();
    // Given an ArrayBuffer, npyjs only makes a view of it, so there we do the same.
    for (const [form, source] of Object.entries({
      Blob: blob,
      Uint8Array: new Uint8Array(buffer),
      ArrayBuffer: buffer,
    })) {
      report(
        `npy, 16M ${dtype}, ${form}`,
        await race(
          {
            ours: () => readNpy(source, { as: "float32", copy: source !== buffer }),
            npyjs: () => load(source),
          },
          3,
        ),
      );
    }
  }
}

export async function ggml() {
  console.log("\ndecodeBlocks, against native GGML on one thread");
  const python = process.env.GGML_PYTHON;
  if (!python)
    return console.log("Skipped: set GGML_PYTHON to a Python that has llama.cpp beside it.");
  for (const format of listBlockFormats().filter(({ name }) => name in decoders)) {
    const input = blocksOf(format);
    const out = decodeBlocks(input, format.name);
    const GGML = Number(
      execFileSync(python, ["-B", "tests/bench/ggml.py", format.name], { input }),
    );
    const arrays = inWasmMemory(input, "uint8", "float32", out.length);
    const { ours, plain } = await raceBriefly({
      ours: () => decodeBlocks(arrays.input, format.name, { out: arrays.out }),
      plain: () => decodeBlocks(input, format.name, { out }),
    });
    const rate = (ms) => Math.round(out.length / ms / 1000);
    report(
      `${format.name}: ${rate(ours)} million a second in WASM memory, ${rate(plain)} outside; GGML ${rate(GGML)}`,
      { ours, GGML },
    );
  }
}

async function sparseConversion(file) {
  const size = 5 * 2 ** 30;
  const header = safetensorsFile({ w: entry("BF16", [size / 2], 0, size) });
  await writeFile(file, header);
  await truncate(file, header.length + size);
  const script = `
    import { writeFile } from "node:fs/promises";
    import { devNull } from "node:os";
    import { openTensors, streamSafetensors } from "tensorspec/files";
    const file = await openTensors(process.argv[1]);
    const data = () => file.chunks("w", { as: "float16" });
    await writeFile(devNull, streamSafetensors([{ ...file.tensors[0], dtype: "float16", data }]));
    console.log(process.resourceUsage().maxRSS / 1000);`;
  console.log(
    `5 GiB from bfloat16 to float16: the process peaks at ${Math.round(inFreshNode(script, file))} MB`,
  );
}

async function vocabulary(file) {
  const tokens = Array.from(
    { length: 150_000 },
    (_, i) => (i % 3 ? "" : "Ġ") + (i * 7919).toString(36),
  );
  await writeFile(file, ggufFile({ "tokenizer.ggml.tokens": tokens }));
  const rivals = {
    ours: () => openTensors(file),
    "@huggingface/gguf": () => gguf(file, { allowLocalFile: true }),
  };
  report("a GGUF header with 150,000 tokens", await race(rivals));
}

export async function checkpoints() {
  console.log("\nCheckpoints");
  const folder = await mkdtemp(path.join(os.tmpdir(), "tensorspec-"));
  try {
    await vocabulary(path.join(folder, "model.gguf"));
    await sparseConversion(path.join(folder, "model.safetensors"));
  } finally {
    await rm(folder, { recursive: true });
  }
}
