// Outside `raw_data`, every type but the wide floats is a list of varints, one for each slot.

import { show } from "../../base/arguments.js";
import { allocating, viewOf } from "../../base/bytes.js";
import { invalidFile } from "../invalid.js";
import type { OpenSource, Ranges } from "../source/source.js";
import { decoding, LONGEST_VARINT } from "./message.js";

const READ_BYTES = 2 ** 20;

/** The lowest `width` bytes of each. They can only be counted from the start. */
export class Varints implements Ranges {
  readonly gives = "new";
  /** How far it has come, in the list and in the result. */
  private taken = 0;
  private given = 0;

  constructor(
    private readonly name: string,
    private readonly list: OpenSource,
    private readonly width: number,
    readonly size: number,
  ) {}

  async read(offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array> {
    const { list, width } = this;
    if (offset < this.given) [this.taken, this.given] = [0, 0];
    const result = allocating(length, () => new Uint8Array(length));
    const slot = new Uint8Array(8);
    const view = viewOf(slot);
    while (this.given < offset + length) {
      const left = list.size - this.taken;
      if (left === 0) throw this.miscounted("fewer");
      const bytes = await list.until(signal).read(this.taken, Math.min(left, READ_BYTES));
      const end = bytes.length === left ? left : bytes.length - LONGEST_VARINT;
      this.taken += decoding(bytes, (reader) => {
        for (; reader.pos < end && this.given < offset + length; this.given += width) {
          if (width === 8) view.setBigUint64(0, BigInt(reader.uint64()), true);
          else view.setUint32(0, reader.uint32(), true);
          const at = this.given - offset;
          for (let i = 0; at >= 0 && i < width; i++) result[at + i] = slot[i] as number;
        }
        return reader.pos;
      });
    }
    if (this.given === this.size && this.taken < list.size) throw this.miscounted("more");
    return result;
  }

  private miscounted(how: string): Error {
    return invalidFile(`Tensor ${show(this.name)} has ${how} values than its shape calls for.`);
  }
}
