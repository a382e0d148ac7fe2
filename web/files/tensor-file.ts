// The interface that every format shares, and its reads.

import { closestMatch } from "leven";
import {
  type Fields,
  isObject,
  readBoolean,
  readOptions,
  readString,
  show,
  wrongArgument,
} from "../base/arguments.js";
import { bytesOf } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { plainStorage } from "../cast/storage.js";
import { resolveDType } from "../dtype/dtype.js";
import type { TensorSpec } from "../dtype/spec.js";
import type { ArrayOf, DTypeLike, DTypeName } from "../dtype/types.js";
import type { BlockFormatName } from "../quant/formats.js";
import { type GgufType, typesOfMetadata } from "./gguf/types.js";
import { twoTensorsCalled } from "./invalid.js";
import {
  type ChunkOptions,
  READ_OPTIONS,
  Reading,
  type ReadOptions,
  type TensorRead,
} from "./read.js";
import type { OpenSource } from "./source/source.js";
import { bytesFor, type Stored } from "./stored.js";

const MOST_TYPOS = 8;
const LONGEST_TYPED = 300;

/** What a file's header says of one tensor. */
export interface TensorInfo {
  name: string;
  /** Null for blocks, and when `rawDType` is one that we don't know. */
  dtype: DTypeName | null;
  rawDType: string;
  /** Outermost first, for GGUF too. */
  shape: number[];
  byteLength: number;
}

/** How a tensor that {@link dequantized} decodes is stored. */
export interface Quantization {
  /** For people to read, such as "GPTQ int4". */
  scheme: string;
  /** The stored tensors that make it: its codes, and then its scales and the like. */
  parts: string[];
  /** Of all those together. */
  byteLength: number;
}

/** One of a model's inputs or outputs. */
export interface Port extends TensorSpec {
  name: string;
}

/** An open file, or set of shards. It holds nothing that needs closing. */
export interface TensorFile {
  format: "safetensors" | "gguf" | "npy" | "npz" | "torch" | "onnx" | "tfjs" | "keras";
  /** Integers that may pass 2^53 are bigints. Of several shards, the first one's. */
  metadata: Record<string, unknown>;
  /** For GGUF, how each value of `metadata` is stored. */
  metadataTypes?: Record<string, GgufType>;
  /** For ONNX, TensorFlow.js and Keras, where the file says. `matchSpecs` takes them as they are. */
  inputs?: Port[];
  outputs?: Port[];
  /** With neither a `dtype` nor a `blockFormat`, a tensor can't be read. An npy's first is called "". */
  tensors: (TensorInfo & { blockFormat: BlockFormatName | null; quantization?: Quantization })[];
  /** The folder's config.json, if there is one. From a server, only {@link dequantized} fetches it. */
  config?: Record<string, unknown>;
  /** On disk, the files that hold its tensors, and their index. */
  paths?: string[];
  /** Blocks come as float32, unless `as` says otherwise. Other tensors are never scaled. */
  read<D extends DTypeLike = DTypeName>(
    name: string,
    options?: ReadOptions<D>,
  ): Promise<TensorRead<D>>;
  /** The same values in order, as vectors of a few MB. `start` counts elements from the first of them. */
  chunks<D extends DTypeLike = DTypeName>(
    name: string,
    options?: ChunkOptions<D>,
  ): AsyncIterable<TensorRead<D> & { start: number }>;
  /** Still packed or in blocks, but always inflated, little-endian and row-major. */
  readBytes(
    name: string,
    options?: Pick<ReadOptions<never>, "rows" | "signal">,
  ): Promise<ArrayOf<"uint8">>;
}

export interface Entry extends Omit<TensorInfo, "dtype"> {
  readonly blockFormat?: BlockFormatName;
  readonly quantization?: Quantization;
  /** Or why it can't be read. */
  readonly stored: Stored | TensorSpecError;
  /** What `stored.offset` counts in, for one read. */
  open(): OpenSource;
}

export interface Contents
  extends Readonly<
    Pick<TensorFile, "format" | "metadata" | "metadataTypes" | "inputs" | "outputs">
  > {
  readonly entries: readonly Entry[];
  /** For a PyTorch file, what its pickle stands for. */
  readonly pickled?: unknown;
  /** For a format that says itself which tensors are codes: the entries, with those decoded. */
  decode?(): Promise<readonly Entry[]>;
}

/** What lies around a checkpoint's tensors. */
export interface Surroundings extends Pick<TensorFile, "config" | "paths"> {
  /** One file of several, opened alone. */
  readonly isShard?: boolean;
  /** A JSON file beside the weights, if it is there. */
  readJson?(name: string): Promise<Fields | undefined>;
}

// Keyed by a method, so that a copy such as `{ ...file, config }` still leads to its origin.
const origins = /* @__PURE__ */ new WeakMap<object, Contents & Surroundings>();

export function originOf(file: unknown): Contents & Surroundings {
  const origin = isObject(file) && origins.get(file.read as object);
  if (origin) return origin;
  const help = "It must come from the same copy of the package, ESM or CommonJS.";
  throw wrongArgument("The file", "one that openTensors gave", file, help);
}

function noTensorCalled(name: string, names: string[]): TensorSpecError {
  const maxDistance = Math.min(Math.floor((name.length + 1) / 3), MOST_TYPOS);
  const nearest =
    names.find((each) => each.endsWith(`.${name}`)) ??
    (name.length <= LONGEST_TYPED && closestMatch(name, names, { maxDistance }));
  const help = nearest
    ? `Did you mean ${JSON.stringify(nearest)}?`
    : "Its tensors property lists them.";
  return new TensorSpecError("invalid-argument", `The file has no tensor ${show(name)}.`, help);
}

export function unknownDType(name: string, rawDType: string): TensorSpecError {
  const problem = `Tensor ${show(name)} has the unknown dtype ${show(rawDType)}.`;
  return new TensorSpecError("unsupported-dtype", problem);
}

export function infoOf({ name, stored, rawDType, shape, byteLength }: Entry): TensorInfo {
  const dtype =
    stored instanceof TensorSpecError || stored.blocks ? null : stored.storage.dtype.name;
  return { name, dtype, rawDType, shape: [...shape], byteLength };
}

export function listingOf(entry: Entry): TensorFile["tensors"][number] {
  const { blockFormat = null, quantization } = entry;
  return { ...infoOf(entry), blockFormat, ...(quantization && { quantization }) };
}

/** It keeps the first axis, unless that would cut through a byte or a block. */
function asBytes(stored: Stored): Stored {
  if (stored.bigEndian || stored.columnMajor) return stored;
  const length = bytesFor(stored, stored.length);
  const [rows = 0] = stored.shape;
  const areRowsWhole = (stored.length / rows) % (stored.blocks ?? stored.storage).elements === 0;
  return {
    storage: plainStorage(resolveDType("uint8")),
    shape: areRowsWhole ? [rows, length / rows] : length === 0 ? stored.shape : [],
    length,
    offset: stored.offset,
  };
}

export function tensorFileOf(contents: Contents, surroundings: Surroundings = {}): TensorFile {
  const { entries, decode, pickled, ...described } = contents;
  const byName = new Map<string, Entry>();
  for (const entry of entries) {
    if (byName.has(entry.name)) throw twoTensorsCalled(entry.name);
    byName.set(entry.name, entry);
  }

  function reading(name: unknown, settings: Fields, view = (stored: Stored) => stored): Reading {
    const wanted = readString(name, "The tensor's name");
    const entry = byName.get(wanted);
    if (!entry) throw noTensorCalled(wanted, [...byName.keys()]);
    if (entry.stored instanceof TensorSpecError) throw entry.stored;
    return new Reading(entry.open().until(settings.signal), view(entry.stored), settings);
  }

  const { config, paths } = surroundings;
  const file = {
    ...described,
    tensors: entries.map(listingOf),
    ...(config && { config }),
    ...(paths && { paths }),
    async read(name: string, options: unknown) {
      return reading(name, readOptions(options, READ_OPTIONS)).whole();
    },
    async *chunks(name: string, options: unknown) {
      const settings = readOptions(options, [...READ_OPTIONS, "reuse"]);
      yield* reading(name, settings).chunks(readBoolean(settings.reuse, "reuse", false));
    },
    async readBytes(name, options) {
      const settings = readOptions(options, ["rows", "signal"]);
      return bytesOf((await reading(name, settings, asBytes).whole()).data);
    },
  } as TensorFile;
  origins.set(file.read, { ...surroundings, ...contents });
  if (file.metadataTypes) typesOfMetadata.set(file.metadata, file.metadataTypes);
  return file;
}
