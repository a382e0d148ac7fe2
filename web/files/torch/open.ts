// PyTorch's files: a zip archive of a pickle and its storages, or in older ones, these end to end.

import { show } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import { containerOf, startOf } from "../containers.js";
import { Cursor } from "../cursor.js";
import { invalidFile, severalEndToEnd, truncated } from "../invalid.js";
import { latin1 } from "../latin1.js";
import { windowOn } from "../ranges/joined.js";
import { openMember } from "../ranges/member.js";
import type { OpenSource } from "../source/source.js";
import type { Contents, Entry } from "../tensor-file.js";
import type { Member } from "../zip/directory.js";
import { requireReadable } from "../zip/member.js";
import { Flattener } from "./flatten.js";
import { readPickle } from "./pickle.js";
import { isStorage, type Storages, storageIdOf } from "./storages.js";

// Tied weights and `expand` let tensors hold more than is stored, but not without end.
const [FREE_BYTES, MOST_SHARING] = [2 ** 30, 100];
const LEGACY_COUNT_BYTES = 8;

const cursorOn = (source: OpenSource) => new Cursor(source, "The pickle");

function contentsOf(
  metadata: Map<string, unknown>,
  entries: Entry[],
  storedBytes: number,
  pickled: unknown,
): Contents {
  const total = entries.reduce((sum, { byteLength }) => sum + byteLength, 0);
  if (total <= FREE_BYTES + MOST_SHARING * storedBytes)
    return { format: "torch", metadata: Object.fromEntries(metadata), entries, pickled };
  const problem = `The tensors would take ${total} bytes, which is over the limit of ${MOST_SHARING} times the ${storedBytes} that are stored.`;
  throw new TensorSpecError("limit-exceeded", problem);
}

export async function zippedContents(
  archive: OpenSource,
  members: readonly Member[],
  pickle: Member,
): Promise<Contents> {
  const byName = new Map(members.map((member) => [member.name, member]));
  const find = (name: string) => byName.get(pickle.name.replace(/data\.pkl$/, "") + name);
  const order = find("byteorder");
  const isBigEndian =
    order?.size === 3 && latin1(await openMember(archive, order).read(0, 3)) === "big";

  /** The pickle `data.pkl` has its storages in the folder `data`. */
  async function flatten(member: Member, folder: string, name: string) {
    const flattener = new Flattener({
      isBigEndian,
      opener({ key, byteLength }) {
        const stored = find(`${folder}/${key}`);
        if (!stored) throw invalidFile(`The archive lacks the storage ${show(key)}.`);
        if (stored.size < byteLength)
          throw invalidFile(
            `The storage ${show(key)} should have ${byteLength} bytes, but has ${stored.size}.`,
          );
        requireReadable(stored);
        return () => openMember(archive, stored);
      },
    });
    const { value } = await readPickle(cursorOn(openMember(archive, member)));
    flattener.add(name, value);
    return { value, metadata: flattener.metadata, entries: flattener.entries };
  }

  const { value, metadata, entries } = await flatten(pickle, "data", "");
  const storedBytes = members.reduce((sum, { size }) => sum + size, 0);
  const constants = find("constants.pkl");
  if (!constants) return contentsOf(metadata, entries, storedBytes, value);
  // Only TorchScript has these. Its plain values are the settings of its layers.
  const frozen = await flatten(constants, "constants", "constants");
  return contentsOf(new Map(), [...entries, ...frozen.entries], storedBytes, value);
}

export async function legacyContents(source: OpenSource): Promise<Contents> {
  const cursor = cursorOn(source);
  // The magic number, the format's version, and the machine that wrote it.
  for (let i = 0; i < 3; i++) await readPickle(cursor);
  const { value, references } = await readPickle(cursor);
  const { value: keys } = await readPickle(cursor);
  const sizes = new Map(
    references
      .filter(isStorage)
      .map(storageIdOf)
      .map(({ key, byteLength }) => [key, byteLength]),
  );
  const places = new Map<string, { offset: number; length: number }>();
  let end = cursor.position;
  for (const key of Array.isArray(keys) ? keys : [keys]) {
    const length = sizes.get(key);
    if (length === undefined) throw invalidFile("The list of storages is damaged.");
    places.set(key, { offset: end + LEGACY_COUNT_BYTES, length });
    end += LEGACY_COUNT_BYTES + length;
  }
  if (end > source.size) throw truncated("the last storage");
  const next = containerOf(await startOf(windowOn(source, end, source.size - end)));
  if (next === "pickles") throw severalEndToEnd();
  const storages: Storages = {
    isBigEndian: false,
    opener({ key, byteLength }) {
      const place = places.get(key);
      if (place?.length === byteLength) return () => windowOn(source, place.offset, byteLength);
      throw invalidFile(`The storage ${show(key)} is missing, or has two sizes.`);
    },
  };
  const flattener = new Flattener(storages);
  flattener.add("", value);
  return contentsOf(flattener.metadata, flattener.entries, source.size, value);
}
