import { readSignal, unlessAborted } from "../base/abort.js";
import { readOptions, wrongArgument } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { toCastable } from "../cast/elements.js";
import type { DTypeRecord } from "../dtype/dtype.js";
import type { DTypeLike } from "../dtype/types.js";
import { readJsonAt } from "./config.js";
import { checkpointsIn, mainFileIn } from "./folder.js";
import { contentsOf } from "./formats.js";
import { numberedNames } from "./parts.js";
import type { Client } from "./source/connection.js";
import { placeOf } from "./source/locate.js";
import { type Place, siblingOf } from "./source/place.js";
import type { Source } from "./source/source.js";
import { type TensorFile, tensorFileOf } from "./tensor-file.js";

/** An http(s) URL. In browsers it may be relative; elsewhere, also a path or file URL, of a file or a checkpoint's folder. */
export type PathOrUrl = string | URL;

/** For {@link openTensors}. */
export interface OpenOptions {
  /** Stops the opening. Each read takes a signal of its own. */
  signal?: AbortSignal;
  /** Sent as a bearer token to the URL's own origin, and never to one that it redirects to. */
  token?: string;
  /** For proxies and tests. */
  fetch?: typeof fetch;
  /** Called when a server asks for a wait, in this call or in a later read. */
  onWait?(seconds: number): void;
  /** What an npy's opaque "<V2" is. */
  dtype?: DTypeLike;
  /** Which of a folder's checkpoints to open, as {@link listCheckpoints} names it. */
  checkpoint?: string;
}

function readCheckpoint(name: unknown, { names }: Place): string {
  if (typeof name === "string" && names.includes(name)) return name;
  throw wrongArgument(
    "checkpoint",
    "one of the source's files",
    name,
    "listCheckpoints names them.",
  );
}

async function openAt(
  place: Place,
  checkpoint: unknown,
  dtype?: DTypeRecord,
  signal?: AbortSignal,
): Promise<TensorFile> {
  const name =
    checkpoint === undefined ? await mainFileIn(place) : readCheckpoint(checkpoint, place);
  const opened = new Set<string>();
  const open = async (each: string) => {
    const source = await place.open(each, signal);
    opened.add(each);
    return source.until(signal);
  };
  const contents = await contentsOf(name, { ...place, open }, dtype);
  const readJson = (file: string) => readJsonAt(place, siblingOf(name, file));
  return tensorFileOf(contents, {
    // A broken config.json matters only to those who need it, and `dequantized` tells them.
    config: place.isRemote ? undefined : await readJson("config.json").catch(() => undefined),
    paths: place.pathOf && Array.from(opened, place.pathOf),
    isShard: opened.size < (numberedNames(name)?.length ?? 0),
    readJson,
  });
}

function readClient({ fetch = globalThis.fetch, token, onWait }: Record<string, unknown>): Client {
  for (const [what, value] of Object.entries({ fetch, onWait }))
    if (value !== undefined && typeof value !== "function")
      throw wrongArgument(what, "a function", value);
  // The message must not show it.
  if (token !== undefined && (typeof token !== "string" || !/^[!-~]+$/.test(token)))
    throw new TensorSpecError("invalid-argument", "A token must be ASCII text with no spaces.");
  return { fetch, token, onWait, hasOwnFetch: fetch !== globalThis.fetch } as Client;
}

/**
 * Opens safetensors, GGUF, npy, npz, or a model of PyTorch, ONNX, TensorFlow.js or Keras. It tells the
 * format by its bytes, reads headers only, and runs nothing in the file. A file that names others, such
 * as a shard index, brings them with it; in a browser, pass all the Files.
 *
 * @throws {@link TensorSpecError} `invalid-file`, with the cause; `unreadable-source` for a missing
 * file, a refusal or a dead connection, with the status or the system's error as its `cause`.
 * @example
 * ```ts
 * const file = await openTensors(writeNpy({ data: Int16Array.of(1, 2, 3, 4), shape: [2, 2] }));
 * [file.format, (await file.read("", { rows: [1, 2] })).data]; // ["npy", Int16Array.of(3, 4)]
 * ```
 */
export async function openTensors(
  source: Source | PathOrUrl | ArrayLike<File>,
  options?: OpenOptions,
): Promise<TensorFile> {
  const settings = readOptions(options, [
    "signal",
    "token",
    "fetch",
    "onWait",
    "dtype",
    "checkpoint",
  ]);
  const signal = readSignal(settings.signal);
  const dtype = settings.dtype === undefined ? undefined : toCastable(settings.dtype);
  const client = readClient(settings);
  return unlessAborted(signal, async () =>
    openAt(await placeOf(source, client), settings.checkpoint, dtype, signal),
  );
}

/**
 * The checkpoints in a folder or among Files, each by the file that {@link openTensors} takes as
 * `checkpoint`. Shards count as one. The first is the one that the folder's own library would open.
 *
 * @example
 * ```ts
 * const names = ["config.json", "onnx/model.onnx", "pytorch_model.bin"];
 * await listCheckpoints(names.map((name) => new File([], name))); // ["pytorch_model.bin", "onnx/model.onnx"]
 * ```
 */
export async function listCheckpoints(folder: PathOrUrl | ArrayLike<File>): Promise<string[]> {
  return checkpointsIn(await placeOf(folder, readClient({})));
}
