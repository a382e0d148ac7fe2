// Keras's weights are an HDF5 file: by itself, or with the model's config in a zip archive.

import { show } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import { parsePythonJson } from "../../base/json.js";
import { MAX_NESTING } from "../../tables.generated.js";
import { readJsonText } from "../index-file.js";
import { MAX_HEADER_BYTES } from "../limits.js";
import { openMember } from "../ranges/member.js";
import { OpenSource } from "../source/source.js";
import { type Contents, type Entry, infoOf } from "../tensor-file.js";
import type { Member } from "../zip/directory.js";
import { isCompressed } from "../zip/member.js";
import { attributesIn, datasetEntry } from "./dataset.js";
import { damaged, Hdf5, type Message } from "./hdf5.js";
import { inputsIn } from "./inputs.js";

async function* entriesIn(
  file: Hdf5,
  group: readonly Message[],
  path: readonly string[],
): AsyncGenerator<Entry> {
  if (path.length >= MAX_NESTING)
    throw new TensorSpecError(
      "limit-exceeded",
      `The groups nest past the limit of ${MAX_NESTING} levels.`,
    );
  for (const [step, address] of await file.membersOf(group)) {
    const name = [...path, step].join("/");
    file.spend(name.length);
    const messages = await file.messagesAt(address);
    const entry = await datasetEntry(file, name, messages);
    if (entry) yield entry;
    else yield* entriesIn(file, messages, [...path, step]);
  }
}

/** Only the model's own code says which of its variables are a kernel's scales. */
function refuseCodes(entries: readonly Entry[]): readonly Entry[] {
  const codes = entries
    .map(infoOf)
    .find(({ dtype, shape }) => dtype === "int8" && shape.length > 1);
  if (!codes) return entries;
  const problem = `Tensor ${show(codes.name)} is quantized by Keras, in a layout that we don't read.`;
  throw new TensorSpecError("unsupported-dtype", problem);
}

export async function hdf5Contents(source: OpenSource): Promise<Contents> {
  const file = new Hdf5(source);
  try {
    const root = await file.messagesAt(await file.root());
    const attributes = await attributesIn(file, root);
    const entries: Entry[] = [];
    for await (const entry of entriesIn(file, root, [])) entries.push(entry);
    const inputs = inputsIn(parsePythonJson(attributes.get("model_config") ?? ""));
    const metadata = Object.fromEntries(attributes);
    return {
      format: "keras",
      metadata,
      entries,
      ...(inputs && { inputs }),
      decode: async () => refuseCodes(entries),
    };
  } catch (error) {
    // A DataView throws this for a field that lies past the end of its record.
    throw error instanceof RangeError ? damaged(error) : error;
  }
}

/** HDF5 is read in any order, which a deflated member can't be. Keras itself never deflates it. */
async function openWeights(archive: OpenSource, member: Member): Promise<OpenSource> {
  const source = openMember(archive, member);
  if (!isCompressed(member)) return source;
  if (source.size <= MAX_HEADER_BYTES) return OpenSource.of(await source.read(0, source.size));
  const problem = `The weights are deflated, and over the limit of ${MAX_HEADER_BYTES} bytes for that.`;
  throw new TensorSpecError("limit-exceeded", problem, "Unzip it, and open model.weights.h5.");
}

export async function zippedContents(
  archive: OpenSource,
  members: readonly Member[],
  weights: Member,
): Promise<Contents> {
  const readJson = async (file: string) => {
    const member = members.find(({ name }) => name === weights.name.replace(/[^/]*$/, file));
    return member && parsePythonJson(await readJsonText(openMember(archive, member)));
  };
  const contents = await hdf5Contents(await openWeights(archive, weights));
  const inputs = inputsIn(await readJson("config.json"));
  return {
    ...contents,
    metadata: { ...(await readJson("metadata.json")) },
    ...(inputs && { inputs }),
  };
}
