// Errors for a file that is something other than what was wanted.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are the formats' magic bytes.

import type { TensorSpecError } from "../base/error.js";
import { type Container, containerOf, startOf } from "./containers.js";
import { invalidFile } from "./invalid.js";
import type { OpenSource } from "./source/source.js";

export const FORMATS = "safetensors, GGUF, npy, npz, PyTorch, ONNX, TensorFlow.js or Keras";

const USE_OPEN_TENSORS = "Open it with openTensors.";
const CONVERT = "Convert it to safetensors.";

type Description = readonly [what: string, help: string];

const READABLE: Record<Container, Description> = {
  gguf: ["a GGUF file", USE_OPEN_TENSORS],
  npy: ["an npy file", "Read it with readNpy."],
  safetensors: ["a safetensors file", "Open it with openSafetensors."],
  zip: ["a zip archive, such as an .npz", USE_OPEN_TENSORS],
  json: ["JSON", "It may be a server's error, or the index of a sharded checkpoint."],
  pickles: ["a PyTorch file in its older format", USE_OPEN_TENSORS],
  hdf5: ["an HDF5 file", USE_OPEN_TENSORS],
  onnx: ["an ONNX model", USE_OPEN_TENSORS],
};

/** The first that matches counts. */
const UNREADABLE: readonly (readonly [start: RegExp, ...Description])[] = [
  [
    /^version https:\/\/git-lfs/,
    "a Git LFS pointer",
    "Run git lfs pull, or download the file itself.",
  ],
  [
    /^(\xef\xbb\xbf)?\s*<(!doctype|!--|html|head|body|\?xml)/i,
    "an HTML page",
    "The download probably met an error or a login page.",
  ],
  [/^\x80[\x02-\x05][^\0]/, "a Python pickle that torch.save did not write", CONVERT],
  [
    /^(\.\/){2}@PaxHeader/,
    "a tar archive, as PyTorch wrote before 2017",
    "Save it again with torch.save.",
  ],
  [/^.{4}TFL3/s, "a TensorFlow Lite model", CONVERT],
  [/^(lmgg|fmgg|tjgg)/, "a GGML file from before GGUF", "Convert it to GGUF."],
  [/^\x89PNG/, "a PNG image", "Decode it first."],
  [/^\xff\xd8\xff/, "a JPEG image", "Decode it first."],
  [/^\x1f\x8b\x08/, "a gzip file", "Decompress it first."],
  [/^[ -~\s]{8,}$/, "plain text", "It may be a server's error message."],
];

function describe(start: string): Partial<Description> {
  const container = containerOf(start);
  if (container === "zip" && start.includes("data.pkl"))
    return ["a PyTorch file, which is a zip archive of a pickle", USE_OPEN_TENSORS];
  if (container) return READABLE[container];
  const [, what, help] = UNREADABLE.find(([pattern]) => pattern.test(start)) ?? [];
  return [what, help];
}

/** For a file that starts as no container does. */
export function unknownFormat(start: string): TensorSpecError {
  if (start === "") return invalidFile("The file is empty.", "Download it again.");
  const [what, help] = describe(start);
  return what
    ? invalidFile(`This is ${what}, not a format that we read.`, help)
    : invalidFile(`This is not a format that we read: ${FORMATS}.`);
}

/** For a file that does not start as its format should: what it is instead, if that can be told. */
export async function notA(
  container: Container,
  source: OpenSource,
  problem: string,
): Promise<TensorSpecError> {
  const [wanted] = READABLE[container];
  const [what = wanted, help] = describe(await startOf(source));
  return what === wanted
    ? invalidFile(problem)
    : invalidFile(`This is ${what}, not ${wanted}.`, help);
}
