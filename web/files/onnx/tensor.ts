// A TensorProto's values are raw bytes, a typed list, or a part of another file.

import { show } from "../../base/arguments.js";
import { TensorSpecError, withContext } from "../../base/error.js";
import { packedStorage } from "../../cast/storage.js";
import type { DTypeRecord } from "../../dtype/dtype.js";
import { lengthOfStored } from "../extent.js";
import { invalidFile, overLimit, wrongLength } from "../invalid.js";
import { nameBelow } from "../parts.js";
import { plainEntry, unreadableEntry } from "../ranges/entries.js";
import { joined, stretchOf, windowOn } from "../ranges/joined.js";
import { OpenSource } from "../source/source.js";
import type { Entry } from "../tensor-file.js";
import { LONGEST_VARINT, type Message } from "./message.js";
import { dtypeNumbered, SPARSE_TENSOR, TENSOR } from "./schema.js";
import { Varints } from "./varints.js";

const IS_EXTERNAL = 1;
const MOST_LISTS = 10_000;

export type OpenBeside = (name: string) => Promise<OpenSource>;
type Open = () => OpenSource;
type Sized = Pick<Entry, "name" | "byteLength">;

/** Without that file, the model is still listed, and only this tensor's reads fail. */
async function openExternal(entry: Sized, tensor: Message, openBeside: OpenBeside): Promise<Open> {
  const fields = await tensor.dictionary(TENSOR.external);
  const file = nameBelow(fields.get("location") ?? "", `Tensor ${show(entry.name)}`);
  const offset = Number(fields.get("offset") ?? 0);
  const length = Number(fields.get("length") ?? entry.byteLength);
  if (length !== entry.byteLength) throw wrongLength(entry.name, entry.byteLength, length);
  try {
    const source = await openBeside(file);
    if (Number.isSafeInteger(offset) && offset >= 0 && offset + length <= source.size)
      return () => windowOn(source, offset, length);
    throw invalidFile(
      `${file} is truncated: tensor ${show(entry.name)} does not lie within it.`,
      "Download it again.",
    );
  } catch (error) {
    if (!(error instanceof TensorSpecError) || error.code !== "unreadable-source") throw error;
    return () => {
      throw withContext(`The model also needs ${file}.`, error, error.cause);
    };
  }
}

function typedFieldOf({ name, row }: DTypeRecord): number {
  if (row.part === "float32") return TENSOR.floats;
  if (row.part === "float64") return TENSOR.doubles;
  if (name === "uint32" || name === "uint64") return TENSOR.uint64s;
  return name === "int64" ? TENSOR.int64s : TENSOR.int32s;
}

function openInline(entry: Sized, tensor: Message, dtype: DTypeRecord): Open {
  const raw = tensor.fields(TENSOR.raw).slice(-1);
  const number = raw.length > 0 ? TENSOR.raw : typedFieldOf(dtype);
  const fields = raw.length > 0 ? raw : tensor.fields(number);
  if (fields.length > MOST_LISTS)
    throw overLimit(`Tensor ${show(entry.name)}`, `${MOST_LISTS} pieces`);
  const open = () =>
    joined(fields.map(({ start, length }) => stretchOf(tensor.source, start, length)));
  const { size } = open();
  if ([TENSOR.raw, TENSOR.floats, TENSOR.doubles].includes(number)) {
    if (size === entry.byteLength) return open;
    throw wrongLength(entry.name, entry.byteLength, size);
  }
  const slots = entry.byteLength / dtype.size;
  if (size < slots || size > slots * LONGEST_VARINT)
    throw wrongLength(entry.name, entry.byteLength, size);
  return () => new OpenSource(new Varints(entry.name, open(), dtype.size, entry.byteLength));
}

export async function tensorEntry(
  name: string,
  tensor: Message,
  openBeside: OpenBeside,
): Promise<Entry> {
  const number = tensor.integer(TENSOR.type);
  const dtype = dtypeNumbered(number);
  const heading = {
    name,
    rawDType: dtype?.name ?? `type ${number}`,
    shape: await tensor.integers(TENSOR.dims),
  };
  if (!dtype?.isCastable)
    return unreadableEntry(
      heading,
      `holds values of ${heading.rawDType}, and only numbers can be read`,
    );
  const storage = packedStorage(dtype);
  const byteLength = storage.bytesFor(lengthOfStored(heading.shape, `tensor ${show(name)}`));
  const open =
    tensor.integer(TENSOR.location) === IS_EXTERNAL
      ? await openExternal({ name, byteLength }, tensor, openBeside)
      : openInline({ name, byteLength }, tensor, dtype);
  return plainEntry(heading, { storage }, open);
}

export async function sparseEntry(tensor: Message): Promise<Entry> {
  const name = (await (await tensor.message(SPARSE_TENSOR.values))?.text(TENSOR.name)) ?? "";
  const shape = await tensor.integers(SPARSE_TENSOR.dims);
  return unreadableEntry({ name, rawDType: "sparse", shape }, "is sparse, which we don't read");
}
