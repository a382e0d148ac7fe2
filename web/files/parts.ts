// Checkpoints that come in several files.

import { show } from "../base/arguments.js";
import { TensorSpecError, withContext } from "../base/error.js";
import { mapFewAtOnce } from "../base/few-at-once.js";
import { invalidFile } from "./invalid.js";
import type { Place } from "./source/place.js";
import type { OpenSource } from "./source/source.js";
import type { Contents } from "./tensor-file.js";

const MOST_NAMED = 10;
const NUMBERED = /-(\d{5,6})-of-(0?\d{5})(\.\w+)$/;

/** All the names of the set, if this is one such as model-00002-of-00003.gguf. */
export function numberedNames(name: string): string[] | undefined {
  const [, number = "", count] = NUMBERED.exec(name) ?? [];
  const nameOf = (i: number) =>
    name.replace(NUMBERED, `-${String(i + 1).padStart(number.length, "0")}-of-$2$3`);
  return Number(count) > 0 ? Array.from({ length: Number(count) }, (_, i) => nameOf(i)) : undefined;
}

export const nameOfSet = (name: string): string => name.replace(NUMBERED, "-*-of-$2$3");

/** The shards that a folder should hold, if this is one of them. Some sets also have one that is numbered 0. */
export function shardsLike(name: string, listed: readonly string[]): string[] | undefined {
  const numbered = numberedNames(name);
  const present = listed.filter((other) => nameOfSet(other) === nameOfSet(name));
  return numbered && [...new Set([...present, ...numbered])].sort();
}

/** The name of another file, as `owner` writes it. It may not lead out of the owner's folder. */
export function nameBelow(written: string, owner: string): string {
  const steps = written.split("/").filter((step) => step !== ".");
  const leavesFolder = (step: string) =>
    step === "" || /^(\.|%2e){2}$|[\\:]|%2f|%5c|\p{Cc}/iu.test(step);
  if (steps.length > 0 && !steps.some(leavesFolder)) return steps.join("/");
  throw invalidFile(`${owner} names ${show(written)}, which is not a file beside or below it.`);
}

/** An error names the file at fault, and any others that are missing. */
export async function openParts<Part>(
  place: Place,
  names: readonly string[],
  open: (source: OpenSource) => Promise<Part>,
): Promise<Part[]> {
  const missing = new Map<string, TensorSpecError>();
  const parts = await mapFewAtOnce(names, async (name) => {
    if (missing.size >= MOST_NAMED) return undefined;
    try {
      return await open(await place.open(name));
    } catch (error) {
      if (!(error instanceof TensorSpecError)) throw error;
      if (error.code !== "unreadable-source") throw withContext(`In ${name}:`, error, error);
      missing.set(name, error);
      return undefined;
    }
  });
  const unread = names.filter((name) => missing.has(name));
  const first = missing.get(unread[0] as string);
  if (!first) return parts as Part[];
  throw withContext(`The checkpoint also needs ${unread.join(", ")}.`, first, first.cause);
}

/** If several parts have a key in their metadata, the first one's value counts. */
export function joinParts(parts: readonly Contents[]): Contents {
  const metadata = new Map<string, unknown>();
  for (const [key, value] of parts.flatMap((part) => Object.entries(part.metadata)))
    if (!metadata.has(key)) metadata.set(key, value);
  const types = parts.map((part) => part.metadataTypes).reverse();
  return {
    format: parts[0]?.format ?? "safetensors",
    metadata: Object.fromEntries(metadata),
    ...(types[0] && { metadataTypes: Object.assign({}, ...types) }),
    entries: parts.flatMap(({ entries }) => entries),
  };
}
