// A sharded checkpoint's index says which file has each tensor.

import { isRecord, show } from "../base/arguments.js";
import { invalidFile } from "./invalid.js";
import { joinParts, nameBelow, openParts } from "./parts.js";
import { requireHeaderWithinLimit } from "./safetensors/header.js";
import { membersOf } from "./safetensors/json-members.js";
import { type Place, siblingOf } from "./source/place.js";
import type { OpenSource } from "./source/source.js";
import type { Contents } from "./tensor-file.js";

export async function readJsonText(source: OpenSource): Promise<string> {
  requireHeaderWithinLimit(source.size);
  return new TextDecoder().decode(await source.read(0, source.size));
}

function shardName(value: unknown): string {
  if (typeof value === "string") return nameBelow(value, "The index");
  throw invalidFile("The index's weight_map must map names to files.");
}

interface Index {
  readonly files: readonly string[];
  /** Where each tensor is. Keras lists files for each layer instead, and then this is empty. */
  readonly map: Map<string, string>;
}

function indexIn(json: string): Index {
  const written = new Map(membersOf(json)).get("weight_map");
  if (isRecord(written)) {
    const files = [...new Set(Object.values(written).flat().map(shardName))].sort();
    const ofTensors = Object.entries(written).filter(([name]) => !name.startsWith("/"));
    return { files, map: new Map(ofTensors.map(([name, file]) => [name, shardName(file)])) };
  }
  throw invalidFile(
    `This is JSON, but not a checkpoint's index: it starts ${show(json.slice(0, 60))}.`,
  );
}

/** The names of the shards that this index lists. */
export async function shardsListedBy(name: string, place: Place): Promise<string[]> {
  const { files } = indexIn(await readJsonText(await place.open(name)));
  return files.map((file) => siblingOf(name, file));
}

export async function indexedContents(
  json: string,
  name: string,
  place: Place,
  openShard: (source: OpenSource) => Promise<Contents>,
): Promise<Contents> {
  const { files, map } = indexIn(json);
  const shards = await openParts(
    place,
    files.map((file) => siblingOf(name, file)),
    openShard,
  );
  // If two shards have a tensor, the index decides.
  const contents = joinParts(
    shards.map((shard, i) => ({
      ...shard,
      entries: shard.entries.filter((entry) => (map.get(entry.name) ?? files[i]) === files[i]),
    })),
  );
  for (const entry of contents.entries) map.delete(entry.name);
  for (const [tensor, file] of map)
    throw invalidFile(`The index puts ${show(tensor)} in ${file}, which does not have it.`);
  return contents;
}
