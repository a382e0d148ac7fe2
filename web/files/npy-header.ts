// An npy file is a magic string, a version, a length, and that many bytes of a Python dictionary.

import { show } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { type Entry, toEntry } from "../dtype/dtype.js";
import { dtypeName, parseDType } from "../notation/names.js";
import { MAX_TEXT_LENGTH } from "../tables.generated.js";
import { lengthOfStored } from "./extent.js";
import { latin1, notA } from "./mix-ups.js";
import type { Stored } from "./read.js";
import { invalidFile, type RangeSource, requireSize } from "./source.js";

export const MAGIC = "\x93NUMPY";

async function readDictionaryText(source: RangeSource): Promise<{ text: string; end: number }> {
  const start = source.size < 12 ? undefined : await source.read(0, 12);
  if (!start || !latin1(start).startsWith(MAGIC)) {
    const problem = start
      ? "This is not an npy file: it lacks the magic string."
      : `The file is truncated: its ${source.size} bytes cannot hold a header.`;
    throw await notA("an npy file", source, problem);
  }
  const view = new DataView(start.buffer, start.byteOffset);
  const [major, minor] = [view.getUint8(6), view.getUint8(7)];
  if (major < 1 || major > 3 || minor !== 0)
    throw invalidFile(`The npy version is ${major}.${minor}; only 1.0, 2.0 and 3.0 exist.`);
  const [offset, length] =
    major === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  if (offset + length > source.size)
    throw invalidFile("The file is truncated: its header runs past the end.");
  if (length > MAX_TEXT_LENGTH)
    throw new TensorSpecError("limit-exceeded", "The npy header is over the limit of 1 MB.");
  // Only a structured array's field names can be other than ASCII, so the version's encoding is moot.
  return { text: latin1(await source.read(offset, length)), end: offset + length };
}

function refuseArray(kind: string): TensorSpecError {
  return new TensorSpecError(
    "unsupported-dtype",
    `The file holds ${kind} array, and only plain numbers can be read.`,
  );
}

function parseDictionary(text: string): { descr: string; columnMajor: boolean; shape: number[] } {
  if (/['"]descr['"]\s*:\s*[[(]/.test(text)) throw refuseArray("a structured");
  const fields = new Map<string, string>();
  const entry = /\s*['"](\w+)['"]\s*:\s*('[^']*'|"[^"]*"|\w+|\([^()]*\))\s*(?:,|$)/y;
  const body = /^\{(.*)\}$/s.exec(text.trim())?.[1]?.trim() ?? "";
  while (entry.lastIndex < body.length) {
    const [, key = "", value = ""] = entry.exec(body) ?? [];
    if (key === "" || fields.has(key))
      throw invalidFile(
        `The npy header is not the dictionary that it should be: ${show(text.trim())}.`,
      );
    fields.set(key, value);
  }
  const field = (key: string, pattern: RegExp): string => {
    const value = pattern.exec(fields.get(key) ?? "")?.[1];
    if (value === undefined) throw invalidFile(`The npy header has no valid ${key}.`);
    return value;
  };
  const sizes = field("shape", /^\((.*)\)$/s)
    .split(",")
    .map((size) => size.trim());
  if (sizes.at(-1) === "") sizes.pop();
  return {
    descr: field("descr", /^['"](.*)['"]$/s),
    columnMajor: field("fortran_order", /^(True|False)$/) === "True",
    shape: sizes.map((size) => (/^\d+L?$/.test(size) ? Number.parseInt(size, 10) : Number.NaN)),
  };
}

const REFUSED: [code: RegExp, kind: string][] = [
  [/^O/, "a pickled object"],
  [/^[USa]/, "a string"],
  [/^[Mm]/, "a datetime"],
  [/^(f1[26]|c24|c32)$/, "a long double"],
  [/^V(?![12]$)/, "a structured or opaque"],
];

function resolveDType(descr: string, stated: Entry | undefined): Entry {
  const code = descr.replace(/^[<>|=]/, "");
  const [, kind] = REFUSED.find(([pattern]) => pattern.test(code)) ?? [];
  if (kind) throw refuseArray(`${kind} (${show(descr)})`);
  // NumPy saves ml_dtypes' types as bare bytes.
  const isOpaque = /^(V[12]|f1)$/.test(code);
  if (isOpaque && !stated) {
    const likely = code === "V2" ? "bfloat16" : code === "f1" ? "float8_e5m2" : "float8_e4m3fn";
    throw new TensorSpecError(
      "ambiguous-dtype",
      `The file says only ${show(descr)}, as NumPy does for ml_dtypes' types.`,
      `Pass the dtype, as in { dtype: "${likely}" }.`,
    );
  }
  if (!isOpaque && !/^(b1|[iu][1248]|f[248]|c8|c16)$/.test(code))
    throw invalidFile(`The npy header's dtype ${show(descr)} is not one of NumPy's.`);
  const own = isOpaque ? undefined : toEntry(parseDType(code, { dialect: "numpy" }));
  const dtype = own ?? (stated as Entry);
  if (own ? !stated || stated.row === own.row : dtype.size === Number(code[1])) return dtype;
  throw new TensorSpecError(
    "dtype-mismatch",
    `The file holds ${own?.name ?? show(descr)}, not ${stated?.name}.`,
    "To convert as it is read, pass as.",
  );
}

export async function readNpyHeader(
  source: RangeSource,
  stated: Entry | undefined,
): Promise<Stored> {
  const { text, end } = await readDictionaryText(source);
  const { descr, columnMajor, shape } = parseDictionary(text);
  const dtype = resolveDType(descr, stated);
  const length = lengthOfStored(shape, "the array");
  requireSize(source.size, end + length * dtype.size);
  return {
    dtype,
    shape,
    length,
    offset: end,
    packed: false,
    bigEndian: descr.startsWith(">"),
    columnMajor: columnMajor && shape.length > 1,
  };
}

/** Version 1.0, padded so that the data starts on a multiple of 64 bytes. */
export function npyHeader(dtype: Entry, shape: readonly number[]): Uint8Array {
  // numpy.load rejects the "<f1" that NumPy itself writes for float8_e5m2, so that too is "V".
  const kind = dtypeName(dtype.baseDType, "numpy")?.[0] ?? "V";
  const sizes = shape.length === 1 ? `${shape[0]},` : shape.join(", ");
  const dictionary = `{'descr': '${dtype.size === 1 ? "|" : "<"}${kind}${dtype.size}', 'fortran_order': False, 'shape': (${sizes}), }`;
  const length = Math.ceil((10 + dictionary.length + 1) / 64) * 64 - 10;
  const text = `${MAGIC}${String.fromCharCode(1, 0, length % 256, length >> 8)}${dictionary.padEnd(length - 1)}\n`;
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}
