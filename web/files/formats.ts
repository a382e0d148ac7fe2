// From a file's first bytes to its contents. A format's code is loaded only when it is met.

import type { DTypeRecord } from "../dtype/dtype.js";
import { type Container, containerOf, startOf } from "./containers.js";
import { ggufContents } from "./gguf/open.js";
import { indexedContents, readJsonText } from "./index-file.js";
import { invalidFile } from "./invalid.js";
import { unknownFormat } from "./mix-ups.js";
import { npyContents } from "./npy/entry.js";
import { npzContents } from "./npz/open.js";
import { joinParts, openParts, shardsLike } from "./parts.js";
import { safetensorsContents } from "./safetensors/open.js";
import type { Place } from "./source/place.js";
import type { OpenSource } from "./source/source.js";
import type { Contents } from "./tensor-file.js";
import { readDirectory } from "./zip/directory.js";

const torch = () => import("./torch/open.js");
const keras = () => import("./keras/open.js");

async function zipContents(archive: OpenSource, dtype?: DTypeRecord): Promise<Contents> {
  const members = await readDirectory(archive);
  const find = (pattern: RegExp) => members.find(({ name }) => pattern.test(name));
  const pickle = find(/^[^/]*\/data\.pkl$/);
  if (pickle) return (await torch()).zippedContents(archive, members, pickle);
  const weights = find(/(^|\/)model\.weights\.h5$/);
  if (weights) return (await keras()).zippedContents(archive, members, weights);
  if (members.length === 0 || find(/\.npy$/)) return npzContents(archive, members, dtype);
  throw invalidFile(
    "This is a zip archive, but not as torch.save, Keras or NumPy write them.",
    "If it holds a model's files, unzip it.",
  );
}

/** For a file that names no other. If it is none of these, safetensors' reader says what it is. */
async function loneContents(
  source: OpenSource,
  container: Container | undefined,
  dtype?: DTypeRecord,
): Promise<Contents> {
  if (container === "zip") return zipContents(source, dtype);
  if (container === "pickles") return (await torch()).legacyContents(source);
  if (container === "hdf5") return (await keras()).hdf5Contents(source);
  return safetensorsContents(source);
}

async function shardContents(source: OpenSource): Promise<Contents> {
  return loneContents(source, containerOf(await startOf(source)));
}

async function jsonContents(source: OpenSource, name: string, place: Place): Promise<Contents> {
  const json = await readJsonText(source);
  return /"weightsManifest"\s*:|^\s*\[/.test(json)
    ? (await import("./tfjs/open.js")).tfjsContents(json, name, place)
    : indexedContents(json, name, place, shardContents);
}

/** `dtype` is what an npy's opaque values are. */
export async function contentsOf(
  name: string,
  place: Place,
  dtype: DTypeRecord | undefined,
): Promise<Contents> {
  const source = await place.open(name);
  const start = await startOf(source);
  const container = containerOf(start);
  if (!container) throw unknownFormat(start);
  // A shard that is named alone is a whole file.
  const shards =
    place.isFolder &&
    ["safetensors", "zip", "pickles"].includes(container) &&
    shardsLike(name, place.names);
  if (shards) return joinParts(await openParts(place, shards, shardContents));
  switch (container) {
    case "gguf":
      return ggufContents(source, name, place);
    case "npy":
      return npyContents(source, dtype);
    case "json":
      return jsonContents(source, name, place);
    case "onnx":
      return (await import("./onnx/open.js")).onnxContents(source, name, place);
    default:
      return loneContents(source, container, dtype);
  }
}
