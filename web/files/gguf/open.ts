import { show } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import { plainStorage } from "../../cast/storage.js";
import { resolveDType } from "../../dtype/dtype.js";
import type { BlockFormat } from "../../quant/formats.js";
import { lengthOfStored } from "../extent.js";
import { invalidFile, truncated, unreadable } from "../invalid.js";
import { joinParts, numberedNames, openParts } from "../parts.js";
import type { Place } from "../source/place.js";
import type { OpenSource } from "../source/source.js";
import { type Blocks, bytesFor, type Stored } from "../stored.js";
import { type Contents, type Entry, unknownDType } from "../tensor-file.js";
import { type Header, type Listed, readGgufHeader } from "./header.js";
import { PLAIN_TYPES } from "./types.js";

type Decodable = BlockFormat & Pick<Blocks, "decode">;

/** By GGML's number. Only programs that open a GGUF file load the decoders. */
async function loadBlockFormats(): Promise<Map<number, Decodable>> {
  const { listBlockFormats, decodeBlocks } = await import("../../quant.js");
  return new Map(
    listBlockFormats().map((format) => [
      format.ggmlType,
      { ...format, decode: (bytes) => decodeBlocks(bytes, format.name) },
    ]),
  );
}

const NAMED_ONLY: Record<number, string> = { 9: "Q8_1" };

/** `room` is how many bytes there are before the next tensor. */
function describe(
  tensor: Listed,
  header: Header,
  room: number,
  format?: Decodable,
): Omit<Entry, "open"> {
  const { name, shape, type } = tensor;
  const length = lengthOfStored(shape, `tensor ${show(name)}`);
  const [rawDType = NAMED_ONLY[type] ?? `type ${type}`, dtype] = format
    ? [format.name.toUpperCase(), "float32"]
    : (PLAIN_TYPES[type] ?? []);
  const listed = { name, shape, rawDType };
  if (!dtype) return { ...listed, byteLength: room, stored: unknownDType(name, rawDType) };
  const stored: Stored = {
    storage: plainStorage(resolveDType(dtype)),
    shape,
    length,
    offset: header.dataStart + tensor.offset,
    bigEndian: !header.isLittleEndian,
    blocks: format && {
      elements: format.blockElements,
      bytes: format.blockBytes,
      decode: format.decode,
    },
  };
  const width = shape.at(-1) ?? 1;
  if (format && width % format.blockElements !== 0)
    throw invalidFile(
      `Tensor ${show(name)} has rows of ${width}, which are not whole ${format.name} blocks of ${format.blockElements}.`,
    );
  const byteLength = bytesFor(stored, length);
  // Forks of GGML gave q2_0's number to blocks of other sizes, which only the tensor's room betrays.
  if (format?.name === "q2_0" && (byteLength > room || room - byteLength >= header.alignment)) {
    const problem = `Tensor ${show(name)} takes ${room} bytes, but in GGML's q2_0 it would take ${byteLength}.`;
    const help = "The file is cut short, or a fork of llama.cpp wrote it.";
    return {
      ...listed,
      byteLength: room,
      stored: new TensorSpecError("unsupported-dtype", problem, help),
    };
  }
  if (!format || header.isLittleEndian)
    return { ...listed, byteLength, stored, blockFormat: format?.name };
  const problem = `Tensor ${show(name)} is in big-endian blocks, which have no standard layout.`;
  return { ...listed, byteLength, stored: new TensorSpecError("unsupported-dtype", problem) };
}

async function partContents(source: OpenSource): Promise<Contents> {
  const header = await readGgufHeader(source);
  const formats = await loadBlockFormats();
  const entries = new Map<Listed, Entry>();
  let next: Listed | undefined;
  for (const tensor of [...header.tensors].sort((a, b) => b.offset - a.offset)) {
    const isEmpty = tensor.shape.includes(0);
    const room = isEmpty ? 0 : (next?.offset ?? source.size - header.dataStart) - tensor.offset;
    const entry = describe(tensor, header, Math.max(room, 0), formats.get(tensor.type));
    if (entry.byteLength > room)
      throw next
        ? invalidFile(`Tensors ${show(tensor.name)} and ${show(next.name)} overlap.`)
        : truncated(`tensor ${show(tensor.name)}`);
    entries.set(tensor, { ...entry, open: () => source });
    if (!isEmpty) next = tensor;
  }
  return {
    format: "gguf",
    metadata: header.metadata,
    metadataTypes: header.metadataTypes,
    entries: header.tensors.map((each) => entries.get(each) as Entry),
  };
}

function requireOneSet(parts: readonly Contents[], names: readonly string[]): void {
  const total = parts.reduce((sum, { entries }) => sum + entries.length, 0);
  parts.forEach(({ metadata }, i) => {
    const {
      "split.no": number,
      "split.count": count,
      "split.tensors.count": tensors = total,
    } = metadata;
    if (Number(number) !== i || Number(count) !== parts.length || Number(tensors) !== total)
      throw invalidFile(
        `${names[i]} is not part ${i + 1} of a set of ${parts.length} with ${total} tensors.`,
      );
  });
}

export async function ggufContents(
  source: OpenSource,
  name: string,
  place: Place,
): Promise<Contents> {
  const given = await partContents(source);
  const { "split.no": number, "split.count": count } = given.metadata;
  if (!(Number(count) > 1)) return given;
  const names = numberedNames(name);
  if (!names) {
    const problem = `This is part ${Number(number) + 1} of ${count} of a split GGUF file, and the other parts are missing.`;
    const example = `model-00001-of-${String(count).padStart(5, "0")}.gguf`;
    throw unreadable(
      problem,
      `Pass a path, a URL or all the Files, with names such as ${example}.`,
    );
  }
  const parts = await openParts(
    place,
    names.filter((other) => other !== name),
    partContents,
  );
  parts.splice(names.indexOf(name), 0, given);
  requireOneSet(parts, names);
  return joinParts(parts);
}
