// Which tensors the words of a filter match.

import { type DTypeName, parseDType, TensorSpecError } from "tensorspec";
import type { Listed } from "./messages.js";

const escaped = (word: string): string => word.replace(/\W/g, "\\$&");

/** A single letter is more likely part of a name than one of NumPy's codes. */
function dtypeCalled(word: string): DTypeName | undefined {
  try {
    return word.length > 1 ? parseDType(word) : undefined;
  } catch (error) {
    if (error instanceof TensorSpecError) return undefined;
    throw error;
  }
}

/** A number matches only a whole number, also at the end of a path such as "blk.1". */
function inName(word: string): (name: string) => boolean {
  const start = /^\d+$/.test(word) ? "(?<!\\d)" : "";
  const end = /(^|\.)\d+$/.test(word) ? "(?!\\d)" : "";
  const pattern = new RegExp(start + escaped(word) + end, "i");
  return (name) => pattern.test(name);
}

/** A word starts a part of the type and ends with a whole number, so "float16" is not in bfloat16. */
function inType(word: string): (tensor: Listed) => boolean {
  if (/^\d+$/.test(word)) return () => false;
  const alias = dtypeCalled(word);
  const spellings = [word, word.replace(/^fp(?=\d)/i, "float")].map(escaped).join("|");
  const pattern = new RegExp(`(?<![a-z\\d])(${spellings})(?!(?<=\\d)\\d)`, "i");
  return ({ quantization, dtype, blockFormat, rawDType }) =>
    quantization
      ? pattern.test(quantization.scheme)
      : dtype === alias || pattern.test(`${dtype ?? blockFormat ?? ""} ${rawDType}`);
}

/** Every word has to be in the name or the type. */
export function matching(tensors: readonly Listed[], query: string): readonly Listed[] {
  const tests = (query.match(/\S+/g) ?? []).map((word) => [inName(word), inType(word)] as const);
  if (tests.length === 0) return tensors;
  return tensors.filter((tensor) =>
    tests.every(([isInName, isInType]) => isInName(tensor.name) || isInType(tensor)),
  );
}
