import { statSync } from "node:fs";
import { parse } from "node:path";
import type { TensorFile } from "tensorspec/files";
import { CHECKPOINT_OPTIONS, Checkpoint, weightsOf } from "./checkpoint.js";
import { type Command, EXIT } from "./command.js";
import { readTarget } from "./convert/target.js";
import { advising, write } from "./convert/write.js";
import { about, Refusal } from "./refusal.js";
import { requireWritable } from "./safe-write.js";
import { FILTER_OPTIONS, RENAME_OPTION, Selection } from "./selection.js";
import { type Container, type Conversion, copiesCodes, planFor } from "./shared/convert/plan.js";
import { describe, figuresOf } from "./shared/convert/summary.js";
import { readThreads } from "./threads.js";

const SHARD = /-\d+-of-\d+\.(safetensors|gguf)$/;

function containerFor(input: string, output: string): Container {
  if (output === "-") throw new Refusal("convert writes only to a file, not to standard output.");
  if (/\.(np[yz]|json|pth?|ckpt|onnx|keras|h5|hdf5|tflite)$|pytorch_model\.bin$/i.test(output))
    throw new Refusal(`convert writes only safetensors and GGUF, so ${output} would be misnamed.`);
  const isGguf = /\.gguf$/i.test(output);
  if (SHARD.test(output) && (isGguf || !SHARD.test(input)))
    throw new Refusal(`convert writes one whole file, so ${output} would be misnamed as a shard.`);
  return isGguf ? "gguf" : "safetensors";
}

/** One file may replace itself. If it replaced one of several, the others would be left of no use. */
function requireNoShardReplaced({ file: { paths = [] }, path }: Checkpoint, output: string): void {
  const identityOf = (name: string) => {
    const stats = statSync(name, { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.dev} ${stats.ino}`;
  };
  const target = identityOf(output);
  if (target && paths.length > 1 && paths.some((each) => identityOf(each) === target))
    throw new Refusal(`${output} is one of the files of ${path}. Write to another.`);
}

/** Codes that are copied must stay with their scales, so each is chosen by the name of its weight. */
async function weightsByPart({ file, path }: Checkpoint): Promise<Map<string, string>> {
  const { tensors } = await about(path, () => weightsOf(file));
  return new Map(
    tensors.flatMap(({ name, quantization }) =>
      (quantization?.parts ?? []).map((part) => [part, name]),
    ),
  );
}

async function requireAllReadable(checkpoint: Checkpoint): Promise<void> {
  for (const tensor of checkpoint.tensors) {
    await checkpoint.requireReadable(tensor).catch((error: Error) => {
      throw new Refusal(`${error.message} To leave it out, add --exclude.`);
    });
  }
}

export const convert: Command = {
  operands: { usage: "IN OUT", least: 2, most: 2 },
  summary: "Write any checkpoint as safetensors or GGUF, perhaps in another dtype",
  details: [
    "OUT is GGUF if it ends in .gguf. Without --dtype, each tensor keeps its own. With it, floats and",
    "quantized weights are converted, the scales that were applied are left out, and other tensors are",
    "copied. If it fails, OUT stays as it was.",
  ],
  options: {
    dtype: {
      value: "D",
      help: "float16, bfloat16, float32 or float64; for GGUF also blocks, such as q8_0 or q4_k",
    },
    saturate: { help: "Clamp values that are too large, and infinities, instead of stopping" },
    "allow-underflow": { help: "Go on even if a real part of a tensor is too small for D" },
    force: { help: "Replace OUT if it exists" },
    threads: { value: "N", help: "How many threads encode blocks" },
    ...FILTER_OPTIONS,
    ...RENAME_OPTION,
    ...CHECKPOINT_OPTIONS,
  },

  async run({ operands: [input = "", output = ""], options, lists }) {
    const container = containerFor(input, output);
    const target =
      typeof options.dtype === "string" ? await readTarget(options.dtype, container) : undefined;
    const [selection, threads] = [new Selection(lists), readThreads(options)];
    const mayReplace = options.force === true;
    await about(output, async () => requireWritable(output, mayReplace));
    const takesAsStored = (format: TensorFile["format"]) => copiesCodes(format, container, target);
    const whole = await Checkpoint.open(input, options, takesAsStored);
    const needsOwners = selection.filters && !options.raw && takesAsStored(whole.file.format);
    const owners = needsOwners ? await weightsByPart(whole) : undefined;
    const checkpoint = whole.narrowed(selection, owners);
    selection.requireAllUsed();
    if (selection.filters && checkpoint.tensors.length === 0)
      throw new Refusal("--include and --exclude leave no tensor to write.");
    requireNoShardReplaced(checkpoint, output);
    await requireAllReadable(checkpoint);
    const { file, tensors } = checkpoint;
    const conversion: Conversion = {
      file,
      stem: parse(checkpoint.path).name,
      container,
      target,
      plan: await advising(checkpoint, async () =>
        tensors.map((tensor) => planFor(tensor, file, container, target)),
      ),
      saturates: options.saturate === true,
      mayUnderflow: options["allow-underflow"] === true,
      vanished: [],
    };
    await write(conversion, { checkpoint, output, mayReplace, threads });
    const done = { ...conversion, output, bytes: statSync(output).size };
    return { status: EXIT.ok, json: figuresOf(done), lines: describe(done) };
  },
};
