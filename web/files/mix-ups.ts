// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are the formats' magic bytes.

import type { TensorSpecError } from "../base/error.js";
import { invalidFile } from "./invalid.js";
import type { OpenSource } from "./source/source.js";

/** One character for each byte. TextDecoder's own "latin1" is Windows-1252. */
export function latin1(bytes: Uint8Array): string {
  return new TextDecoder("utf-16le").decode(new Uint16Array(bytes));
}

/** What a file's first bytes can tell. */
export type Container =
  "safetensors" | "gguf" | "npy" | "onnx" | "zip" | "json" | "pickles" | "hdf5";

export const FORMATS = "safetensors, GGUF, npy, npz, PyTorch, ONNX, TensorFlow.js or Keras";

const USE_OPEN_TENSORS = "Open it with openTensors.";
const CONVERT = "Convert it to safetensors.";

/**
 * The first that matches counts. A safetensors file may start with any four bytes, and only its
 * directory says for certain what a zip archive is.
 */
const KINDS: [start: RegExp, what: string, help: string, container?: Container][] = [
  [/^GGUF/, "a GGUF file", USE_OPEN_TENSORS, "gguf"],
  [/^\x93NUMPY/, "an npy file", "Read it with readNpy.", "npy"],
  [/^.{4}\0{4}[ \t\r\n]*\{/s, "a safetensors file", "Open it with openSafetensors.", "safetensors"],
  [
    /^PK\x03\x04.*data\.pkl/s,
    "a PyTorch file, which is a zip archive of a pickle",
    USE_OPEN_TENSORS,
    "zip",
  ],
  [/^PK(\x03\x04|\x05\x06)/, "a zip archive, such as an .npz", USE_OPEN_TENSORS, "zip"],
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
  [
    /^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"/,
    "JSON",
    "It may be a server's error, or the index of a sharded checkpoint.",
    "json",
  ],
  [
    /^\x80[\x02-\x05](\x95.{8})?\x8a\x0a\x6c\xfc\x9c|^L119547037146038801333356L/s,
    "a PyTorch file in its older format",
    USE_OPEN_TENSORS,
    "pickles",
  ],
  [/^\x80[\x02-\x05][^\0]/, "a Python pickle that torch.save did not write", CONVERT],
  [
    /^(\.\/){2}@PaxHeader/,
    "a tar archive, as PyTorch wrote before 2017",
    "Save it again with torch.save.",
  ],
  [/^\x89HDF/, "an HDF5 file", USE_OPEN_TENSORS, "hdf5"],
  [/^\x08[\x01-\x1f][\x12\x1a\x22\x28\x32\x3a\x42\x72]/, "an ONNX model", USE_OPEN_TENSORS, "onnx"],
  [/^.{4}TFL3/s, "a TensorFlow Lite model", CONVERT],
  [/^(lmgg|fmgg|tjgg)/, "a GGML file from before GGUF", "Convert it to GGUF."],
  [/^\x89PNG/, "a PNG image", "Decode it first."],
  [/^\xff\xd8\xff/, "a JPEG image", "Decode it first."],
  [/^\x1f\x8b\x08/, "a gzip file", "Decompress it first."],
  [/^[ -~\s]{8,}$/, "plain text", "It may be a server's error message."],
];

async function kindOf(source: OpenSource) {
  const start = source.size === 0 ? "" : latin1(await source.read(0, Math.min(source.size, 256)));
  const [, what, help, container] = KINDS.find(([pattern]) => pattern.test(start)) ?? [];
  return { what, help, container };
}

export async function containerOf(source: OpenSource): Promise<Container> {
  const { what, help, container } = await kindOf(source);
  if (container) return container;
  if (source.size === 0) throw invalidFile("The file is empty.", "Download it again.");
  if (what) throw invalidFile(`This is ${what}, not a format that we read.`, help);
  throw invalidFile(`This is not a format that we read: ${FORMATS}.`);
}

/** For a file that does not start as its format should: what it is instead, if that can be told. */
export async function notA(
  format: string,
  source: OpenSource,
  problem: string,
): Promise<TensorSpecError> {
  const { what = format, help } = await kindOf(source);
  return what === format
    ? invalidFile(problem)
    : invalidFile(`This is ${what}, not ${format}.`, help);
}
