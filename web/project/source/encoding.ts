// Bytes to text, and back.

import { getBOMEncoding, labelToName, TextDecoder } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder, latin1toString } from "@exodus/bytes/single-byte.js";
import { utf16fromString } from "@exodus/bytes/utf16.js";
import { readString, show, wrongArgument } from "../../base/arguments.js";
import { bytesOf, regionOf } from "../../base/bytes.js";
import { TensorSpecError } from "../../base/error.js";
import { encodeUtf8 } from "../../base/utf8.js";

// PEP 263: a comment on the first line, or on the second if the first has no code.
const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?(?:\r\n?|\n))??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;
const LONGEST_OPENING = 1024;

// Python's names for encodings, where the web's differ.
const LABELS = new Map([
  ["latin-1", "latin1"],
  ["iso-latin-1", "latin1"],
  ["cp874", "windows-874"],
  ["cp932", "shift_jis"],
  ["cp936", "gbk"],
  ["cp949", "euc-kr"],
  ["cp950", "big5"],
  ["mac-roman", "macintosh"],
]);
const MULTI_BYTE = /^(gb|big5|euc-|shift_jis|iso-2022)/;

function labelFor(pythonName: string): string {
  const label = pythonName
    .toLowerCase()
    .replaceAll("_", "-")
    .replace(/-(sig|unix|dos|mac)$/, "");
  return LABELS.get(label) ?? label;
}

function labelOf(bytes: Uint8Array): string {
  const [, name = "utf-8"] =
    CODING_LINE.exec(latin1toString(bytes.subarray(0, LONGEST_OPENING))) ?? [];
  return getBOMEncoding(bytes) ?? labelFor(name);
}

/** It throws for an encoding that it does not know, and for bytes that don't decode. */
export const decoderFor = (pythonName: string) =>
  new TextDecoder(labelFor(pythonName), { fatal: true });

/**
 * A file's bytes as text, as {@link checkProject} reads them. The encoding is that of a byte-order
 * mark, or else of Python's coding line, or else UTF-8.
 *
 * @throws {@link TensorSpecError} `invalid-file` for bytes that don't decode. The message starts with `name`.
 * @example
 * ```ts
 * decodeText(Uint8Array.of(0xff, 0xfe, 0xe9, 0)); // "é"
 * ```
 */
export function decodeText(bytes: Uint8Array, name = "The file"): string {
  readString(name, "The name");
  const region = regionOf(bytes, "The content");
  if (!region) throw wrongArgument("The content", "bytes", bytes);
  const label = labelOf(bytesOf(region));
  const encoding = labelToName(label);
  const refusal = (problem: string, help?: string) =>
    new TensorSpecError("invalid-file", `${name} ${problem}`, help);
  if (!encoding)
    throw refusal(`is in the encoding ${show(label)}, which we can't read.`, "Save it as UTF-8.");
  let text: string;
  try {
    text = new TextDecoder(label, { fatal: true }).decode(bytesOf(region));
  } catch {
    throw refusal(`is not ${encoding} text.`, "Save it as UTF-8.");
  }
  if (text.includes("\0")) throw refusal(`is not ${encoding} text.`);
  return text;
}

export const textIn = (content: Uint8Array | string, name: string): string =>
  typeof content === "string" ? content.replace(/^\ufeff/, "") : decodeText(content, name);

function encodeLike(bytes: Uint8Array, text: string): Uint8Array {
  const { encoding } = new TextDecoder(labelOf(bytes));
  const marked = getBOMEncoding(bytes) ? `\ufeff${text}` : text;
  if (encoding === "utf-8") return encodeUtf8(marked);
  if (encoding === "utf-16le") return utf16fromString(marked, "uint8-le");
  if (encoding === "utf-16be") return utf16fromString(marked, "uint8-be");
  return (MULTI_BYTE.test(encoding) ? createMultibyteEncoder : createSinglebyteEncoder)(encoding)(
    text,
  );
}

/** A new text, in the form of `content`. Undefined if that would change any of the other bytes. */
export function savedLike(
  content: Uint8Array | string,
  text: string,
): Uint8Array | string | undefined {
  if (typeof content === "string") return content.startsWith("\ufeff") ? `\ufeff${text}` : text;
  try {
    // Some encodings have two spellings for one character.
    const again = encodeLike(content, decodeText(content));
    const isExact =
      again.length === content.length && again.every((byte, i) => byte === content[i]);
    return isExact ? encodeLike(content, text) : undefined;
  } catch {
    return undefined;
  }
}
