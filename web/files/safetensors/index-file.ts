// A sharded checkpoint's index says which file has each tensor.

import { isRecord, show } from "../../base/arguments.js";
import { invalidFile } from "../invalid.js";
import { joinParts, openParts } from "../parts.js";
import { type Place, siblingOf } from "../source/place.js";
import type { OpenSource } from "../source/source.js";
import type { Contents } from "../tensor-file.js";
import { requireHeaderWithinLimit } from "./header.js";
import { membersOf } from "./json-members.js";
import { safetensorsContents } from "./open.js";

function shardName(value: unknown): string {
  if (typeof value !== "string")
    throw invalidFile("The index's weight_map must map names to files.");
  const steps = value.split("/").filter((step) => step !== ".");
  const leavesFolder = (step: string) =>
    step === "" || /^(\.|%2e){2}$|[\\:]|%2f|%5c|\p{Cc}/iu.test(step);
  if (steps.length > 0 && !steps.some(leavesFolder)) return steps.join("/");
  throw invalidFile(`The index names ${show(value)}, which is not a file beside or below it.`);
}

async function readWeightMap(source: OpenSource): Promise<Map<string, string>> {
  requireHeaderWithinLimit(source.size);
  const json = new TextDecoder().decode(await source.read(0, source.size));
  const map = new Map(membersOf(json)).get("weight_map");
  if (isRecord(map))
    return new Map(Object.entries(map).map(([name, file]) => [name, shardName(file)]));
  throw invalidFile(
    `This is JSON, but not a checkpoint's index: it starts ${show(json.slice(0, 60))}.`,
  );
}

/** The names of the shards that this index lists. */
export async function shardsListedBy(name: string, place: Place): Promise<string[]> {
  const map = await readWeightMap(await place.open(name));
  return Array.from(new Set(map.values()), (file) => siblingOf(name, file));
}

export async function indexedContents(
  source: OpenSource,
  name: string,
  place: Place,
): Promise<Contents> {
  const map = await readWeightMap(source);
  const files = [...new Set(map.values())].sort();
  const shards = await openParts(
    place,
    files.map((file) => siblingOf(name, file)),
    safetensorsContents,
  );
  // If two shards have a tensor, the index decides.
  const contents = joinParts(
    shards.map(({ metadata, entries }, i) => ({
      metadata,
      entries: entries.filter((entry) => (map.get(entry.name) ?? files[i]) === files[i]),
    })),
  );
  for (const entry of contents.entries) map.delete(entry.name);
  for (const [tensor, file] of map)
    throw invalidFile(`The index puts ${show(tensor)} in ${file}, which does not have it.`);
  return contents;
}
