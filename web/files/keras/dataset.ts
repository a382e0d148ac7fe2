// What an HDF5 object's messages say: its attributes, and a dataset's type, shape and place.

import { show } from "../../base/arguments.js";
import { u64 } from "../../base/bytes.js";
import { plainStorage } from "../../cast/storage.js";
import { listDTypes, resolveDType } from "../../dtype/dtype.js";
import { truncated, wrongLength } from "../invalid.js";
import { plainEntry, unreadableEntry } from "../ranges/entries.js";
import { windowOn } from "../ranges/joined.js";
import type { Entry } from "../tensor-file.js";
import {
  damaged,
  type Hdf5,
  isAbsent,
  MESSAGE,
  type Message,
  padded,
  partOf,
  textIn,
} from "./hdf5.js";

// By number.
const CLASSES = [
  "int",
  "float",
  "time",
  "string",
  "bitfield",
  "opaque",
  "compound",
  "reference",
  "enum",
  "list",
  "array",
];
const [COMPACT, CONTIGUOUS] = [0, 1];

const classOf = (type: DataView): string => CLASSES[type.getUint8(0) & 15] ?? "unknown";
const sizeOf = (type: DataView): number => type.getUint32(4, true);

function shapeIn(space: DataView): number[] {
  const start = space.getUint8(0) === 1 ? 8 : 4;
  return Array.from({ length: space.getUint8(1) }, (_, i) => u64(space, start + 8 * i));
}

/** Those that are one string. */
export async function attributesIn(
  file: Hdf5,
  messages: readonly Message[],
): Promise<Map<string, string>> {
  const attributes = new Map<string, string>();
  for (const { view } of messages.filter(({ type }) => type === MESSAGE.attribute)) {
    const version = view.getUint8(0);
    let at = version === 3 ? 9 : 8;
    const [name, type, space] = [2, 4, 6].map((field) => {
      const part = partOf(view, at, view.getUint16(field, true));
      at += version === 1 ? padded(part.byteLength) : part.byteLength;
      return part;
    }) as [DataView, DataView, DataView];
    if (shapeIn(space).length > 0 || view.byteLength < at + sizeOf(type)) continue;
    const value = partOf(view, at, sizeOf(type));
    if (classOf(type) === "string") attributes.set(textIn(name), textIn(value));
    if (classOf(type) === "list") attributes.set(textIn(name), await file.longText(value));
  }
  return attributes;
}

/** HDF5 has no bfloat16, so Keras saves bare bytes and names their dtype in an attribute. */
function dtypeNameOf(type: DataView, stated: string | undefined): string {
  const [kind, bits] = [classOf(type), 8 * sizeOf(type)];
  if (kind === "int") return `${type.getUint8(1) & 8 ? "" : "u"}int${bits}`;
  if (kind === "float") return bits === 16 && type.getUint8(13) === 8 ? "bfloat16" : `float${bits}`;
  // h5py's only enum of a byte has FALSE and TRUE.
  if (kind === "enum" && bits === 8 && textIn(partOf(type, 20)) === "FALSE") return "bool";
  return kind === "opaque" && stated ? stated : kind === "list" ? "string" : kind;
}

/** Undefined for a group. */
export async function datasetEntry(
  file: Hdf5,
  name: string,
  messages: readonly Message[],
): Promise<Entry | undefined> {
  const [layout, type, space] = [MESSAGE.layout, MESSAGE.datatype, MESSAGE.dataspace].map(
    (wanted) => messages.find((each) => each.type === wanted),
  );
  if (!layout) return undefined;
  if (!type || !space) throw damaged();
  const isOpaque = classOf(type.view) === "opaque";
  const stated = isOpaque ? (await attributesIn(file, messages)).get("dtype") : undefined;
  const heading = { name, rawDType: dtypeNameOf(type.view, stated), shape: shapeIn(space.view) };
  const dtype = listDTypes().find((each) => each.name === heading.rawDType);
  if (!dtype?.isCastable || dtype.size !== sizeOf(type.view))
    return unreadableEntry(
      heading,
      `holds values of ${show(heading.rawDType)}, and only numbers can be read`,
    );
  const [version, kind] = [layout.view.getUint8(0), layout.view.getUint8(1)];
  if (version < 3 || kind > CONTIGUOUS)
    return unreadableEntry(
      heading,
      "is stored in chunks or compressed, which Keras doesn't do and we don't read",
    );
  const [address, length] =
    kind === COMPACT
      ? [layout.address + 4, layout.view.getUint16(2, true)]
      : [u64(layout.view, 2), u64(layout.view, 10)];
  if (isAbsent(address) && length > 0) return unreadableEntry(heading, "has no values in the file");
  if (length > 0 && address + length > file.source.size) throw truncated(`tensor ${show(name)}`);
  const bigEndian = !isOpaque && dtype.size > 1 && (type.view.getUint8(1) & 1) === 1;
  const entry = plainEntry(heading, { storage: plainStorage(resolveDType(dtype)), bigEndian }, () =>
    windowOn(file.source, address, length),
  );
  if (entry.byteLength === length) return entry;
  throw wrongLength(name, entry.byteLength, length);
}
