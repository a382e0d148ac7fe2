// Protobuf's messages, read in place: a field's bytes are fetched only when they are asked for.

import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import type { TensorSpecError } from "../../base/error.js";
import { decodeUtf8Leniently } from "../../base/utf8.js";
import { invalidFile, overLimit, truncated } from "../invalid.js";
import { MAX_HEADER_BYTES } from "../limits.js";
import { Pages } from "../ranges/pages.js";
import type { OpenSource } from "../source/source.js";

export const LONGEST_VARINT = 10;
const MOST_FIELDS = 5_000_000;
const LONGEST_LIST_BYTES = 2 ** 16;

/** Where its value lies in the file. */
export interface Field {
  readonly start: number;
  readonly length: number;
  /** For a single varint. */
  readonly integer?: number;
}

const damaged = (cause?: unknown): TensorSpecError =>
  invalidFile("The ONNX model is damaged, or this is some other protobuf.", undefined, cause);

/** The reader throws plain errors for bytes that make no sense. */
export function decoding<T>(bytes: Uint8Array, read: (reader: BinaryReader) => T): T {
  try {
    return read(new BinaryReader(bytes));
  } catch (cause) {
    throw damaged(cause);
  }
}

function fieldAt(reader: BinaryReader, offset: number): [number: number, field: Field] {
  const [number, type] = reader.tag();
  const start = offset + reader.pos;
  if (type === WireType.Bit32 || type === WireType.Bit64)
    return [number, { start, length: type === WireType.Bit32 ? 4 : 8 }];
  if (type !== WireType.Varint && type !== WireType.LengthDelimited) throw new Error("a group");
  const integer = Number(reader.int64());
  const end = offset + reader.pos;
  if (type === WireType.Varint) return [number, { start, length: end - start, integer }];
  if (integer < 0) throw new Error("a negative length");
  return [number, { start: end, length: integer }];
}

/** One file's reads, and its limits. */
class Wire {
  private readonly pages: Pages;
  private fields = 0;
  private bytes = 0;

  constructor(readonly source: OpenSource) {
    this.pages = new Pages(source);
  }

  async fieldsIn({ start, length, integer }: Field): Promise<Map<number, Field[]>> {
    if (integer !== undefined) throw damaged();
    const found = new Map<number, Field[]>();
    for (let at = start; at < start + length; ) {
      if (++this.fields > MOST_FIELDS) throw overLimit("The ONNX graph", `${MOST_FIELDS} fields`);
      const least = Math.min(2 * LONGEST_VARINT, this.source.size - at);
      const offset = at;
      const bytes = await this.pages.from(at, least, "the model");
      const [number, field] = decoding(bytes, (reader) => fieldAt(reader, offset));
      at = field.start + field.length;
      if (at > this.source.size) throw truncated("the model");
      if (at > start + length) throw damaged();
      if (!found.get(number)?.push(field)) found.set(number, [field]);
    }
    return found;
  }

  read({ start, length }: Field): Promise<Uint8Array> {
    this.bytes += length;
    if (this.bytes > MAX_HEADER_BYTES)
      throw overLimit("The ONNX graph", `${MAX_HEADER_BYTES} bytes of text`);
    return this.pages.read(start, length, "the model");
  }
}

/** Its methods take a field's number. Where a single field is repeated, the last counts. */
export class Message {
  private constructor(
    private readonly wire: Wire,
    private readonly found: ReadonlyMap<number, Field[]>,
  ) {}

  static async filling(source: OpenSource): Promise<Message> {
    const wire = new Wire(source);
    return new Message(wire, await wire.fieldsIn({ start: 0, length: source.size }));
  }

  get source(): OpenSource {
    return this.wire.source;
  }

  fields(number: number): readonly Field[] {
    return this.found.get(number) ?? [];
  }

  integer(number: number): number | undefined {
    return this.fields(number).at(-1)?.integer;
  }

  /** They may be packed or not. */
  async integers(number: number): Promise<number[]> {
    const all: number[] = [];
    for (const field of this.fields(number)) {
      if (field.length > LONGEST_LIST_BYTES) throw damaged();
      decoding(await this.wire.read(field), (reader) => {
        while (reader.pos < reader.len) all.push(Number(reader.int64()));
      });
    }
    return all;
  }

  async texts(number: number): Promise<string[]> {
    const all = [];
    for (const field of this.fields(number))
      all.push(decodeUtf8Leniently(await this.wire.read(field)));
    return all;
  }

  async text(number: number): Promise<string> {
    return (await this.texts(number)).at(-1) ?? "";
  }

  /** One at a time, so that what each needs next is still at hand. */
  async *messages(number: number): AsyncGenerator<Message> {
    for (const field of this.fields(number))
      yield new Message(this.wire, await this.wire.fieldsIn(field));
  }

  async message(number: number): Promise<Message | undefined> {
    const field = this.fields(number).at(-1);
    return field && new Message(this.wire, await this.wire.fieldsIn(field));
  }

  /** For a list of ONNX's entries of a key and a value. */
  async dictionary(number: number): Promise<Map<string, string>> {
    const entries = new Map<string, string>();
    for await (const entry of this.messages(number))
      entries.set(await entry.text(1), await entry.text(2));
    return entries;
  }
}
