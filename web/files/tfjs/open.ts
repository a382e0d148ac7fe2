// A TensorFlow.js model is JSON that lists groups of weights. A group's shards are one run of bytes.

import { type Fields, fieldsOf, listOf, show } from "../../base/arguments.js";
import { viewOf } from "../../base/bytes.js";
import { parsePythonJson } from "../../base/json.js";
import { plainStorage } from "../../cast/storage.js";
import { resolveDType } from "../../dtype/dtype.js";
import type { Weight } from "../../schemes/types.js";
import { withWeights } from "../decoded.js";
import { lengthOfStored } from "../extent.js";
import { invalidFile, truncated } from "../invalid.js";
import { nameBelow, openParts } from "../parts.js";
import { plainEntry, unreadableEntry } from "../ranges/entries.js";
import { joined, stretchOf, windowOn } from "../ranges/joined.js";
import { Pages } from "../ranges/pages.js";
import { type Place, siblingOf } from "../source/place.js";
import type { OpenSource } from "../source/source.js";
import { type Contents, type Entry, listingOf } from "../tensor-file.js";
import { signatureOf } from "./signature.js";

const DTYPES = ["float32", "int32", "bool", "complex64", "uint8", "uint16", "float16"];
const DESCRIPTIONS = ["format", "generatedBy", "convertedBy"];

/** Each string follows its length. */
async function lengthOfStrings(group: OpenSource, start: number, count: number): Promise<number> {
  const pages = new Pages(group);
  let end = start;
  for (let i = 0; i < count; i++)
    end += 4 + viewOf(await pages.read(end, 4, "a tensor of strings")).getUint32(0, true);
  return end - start;
}

async function entryOf(spec: Fields, open: () => OpenSource, offset: number): Promise<Entry> {
  const { name, shape } = spec;
  const rawDType = fieldsOf(spec.quantization).dtype ?? spec.dtype;
  if (typeof name !== "string" || typeof rawDType !== "string")
    throw invalidFile("A weight in the manifest has no name or no dtype.");
  const heading = { name, rawDType, shape };
  if (rawDType === "string") {
    const byteLength = await lengthOfStrings(
      open(),
      offset,
      lengthOfStored(shape, `tensor ${show(name)}`),
    );
    return {
      ...unreadableEntry(heading, "holds strings, and only numbers can be read"),
      byteLength,
    };
  }
  // Without its size, the weights after it can't be found.
  if (!DTYPES.includes(rawDType))
    throw invalidFile(`Tensor ${show(name)} has the unknown dtype ${show(rawDType)}.`);
  const entry: Entry = plainEntry(heading, { storage: plainStorage(resolveDType(rawDType)) }, () =>
    windowOn(open(), offset, entry.byteLength),
  );
  return entry;
}

async function groupEntries(
  { paths, weights }: Fields,
  name: string,
  place: Place,
): Promise<Entry[]> {
  if (
    !Array.isArray(weights) ||
    !Array.isArray(paths) ||
    paths.some((path) => typeof path !== "string")
  )
    throw invalidFile("A group in the weights' manifest lacks its paths or its weights.");
  const names = paths.map((path) => siblingOf(name, nameBelow(path, "The manifest")));
  const shards = await openParts(place, names, async (shard) => stretchOf(shard, 0, shard.size));
  const open = () => joined(shards);
  const { size } = open();
  const entries: Entry[] = [];
  let offset = 0;
  for (const spec of weights) {
    const entry = await entryOf(fieldsOf(spec), open, offset);
    offset += entry.byteLength;
    if (offset > size) throw truncated(`tensor ${show(entry.name)}`);
    entries.push(entry);
  }
  if (offset === size) return entries;
  throw invalidFile(
    `The manifest calls for ${offset} bytes in ${names[0]} and the rest of its group, but they have ${size}.`,
  );
}

/** A value is `code * scale + min`, worked out in float64. float16 needs no decoding. */
function weightOf(
  entry: Entry,
  { dtype, quantization }: Fields,
): Weight<Float32Array | Int32Array>[] {
  if (!quantization || entry.rawDType === "float16") return [];
  const { scale, min } = fieldsOf(quantization);
  if (typeof scale !== "number" || typeof min !== "number")
    throw invalidFile(
      `Tensor ${show(entry.name)} is quantized, but lacks its scale or its minimum.`,
    );
  const codes = listingOf(entry);
  return [
    {
      name: entry.name,
      shape: entry.shape,
      scheme: `TensorFlow.js ${entry.rawDType}`,
      ...(dtype === "int32" && { dtype }),
      parts: [codes],
      decode(read) {
        const values = read.floats(codes);
        return async (start, length) =>
          dtype === "int32"
            ? Int32Array.from(await values(start, length), (code) => Math.round(code * scale + min))
            : (await values(start, length)).map((code) => code * scale + min);
      },
    },
  ];
}

export async function tfjsContents(json: string, name: string, place: Place): Promise<Contents> {
  // The oldest models keep their manifest in a file of its own.
  const model = parsePythonJson(/^\s*\[/.test(json) ? `{"weightsManifest":${json}}` : json);
  if (!Array.isArray(model?.weightsManifest))
    throw invalidFile(
      `This is not the JSON of a TensorFlow.js model: it starts ${show(json.slice(0, 60))}.`,
    );
  const groups = model.weightsManifest.map(fieldsOf);
  const found = [];
  for (const group of groups) found.push(await groupEntries(group, name, place));
  const entries = found.flat();
  const specs = groups.flatMap(({ weights }) => listOf(weights).map(fieldsOf));
  const stated = DESCRIPTIONS.filter((key) => typeof model[key] === "string");
  return {
    format: "tfjs",
    metadata: Object.fromEntries(stated.map((key) => [key, model[key]])),
    entries,
    ...signatureOf(model),
    decode: async () =>
      withWeights(
        entries,
        entries.flatMap((entry, i) => weightOf(entry, specs[i] as Fields)),
      ),
  };
}
