// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are the formats' magic bytes.

import type { TensorSpecError } from "../base/error.js";
import { invalidFile } from "./invalid.js";
import type { OpenSource } from "./source.js";

export function latin1(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

const MIX_UPS: [start: RegExp, what: string, help: string][] = [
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
    /^PK(\x03\x04|\x05\x06)/,
    "a zip archive, such as an .npz or a PyTorch .pt",
    "Unzip an .npz into its .npy files; convert a .pt to safetensors.",
  ],
  [/^GGUF/, "a GGUF file", "It needs a GGUF reader."],
  [/^\x89HDF/, "an HDF5 file", "Convert it to safetensors."],
  [/^\x93NUMPY/, "an npy file", "Read it with readNpy."],
  [/^.{4}\0{4}\{/s, "a safetensors file", "Open it with openSafetensors."],
  [/^\s*\{\s*"/, "JSON", "It may be a server's error, or the index of a sharded checkpoint."],
  [/^[ -~\s]{8,}$/, "plain text", "It may be a server's error message."],
];

/** For a file that does not start as its format should: what it is instead, if that can be told. */
export async function notA(
  format: string,
  source: OpenSource,
  problem: string,
): Promise<TensorSpecError> {
  const start = source.size === 0 ? "" : latin1(await source.read(0, Math.min(source.size, 256)));
  const [, what, help] =
    MIX_UPS.find(([pattern, name]) => name !== format && pattern.test(start)) ?? [];
  return invalidFile(what ? `This is ${what}, not ${format}.` : problem, help);
}
