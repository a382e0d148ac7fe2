// The bytes of a GGUF header, in little-endian order.

import { viewOf } from "../../base/bytes.js";
import { encodeUtf8 } from "../../base/utf8.js";
import { overLimit } from "../invalid.js";
import { MAX_HEADER_BYTES } from "../limits.js";

export class HeaderWriter {
  length = 0;
  private bytes = new Uint8Array(2 ** 12);
  private view = viewOf(this.bytes);

  /** Makes room for so many bytes, which `write` then fills. */
  add(length: number, write: (view: DataView, at: number) => void): this {
    const end = this.length + length;
    if (end > MAX_HEADER_BYTES) throw overLimit("The GGUF header", "100,000,000 bytes");
    if (end > this.bytes.length) {
      const grown = new Uint8Array(2 * end);
      grown.set(this.bytes);
      [this.bytes, this.view] = [grown, viewOf(grown)];
    }
    write(this.view, this.length);
    this.length = end;
    return this;
  }

  raw(bytes: Uint8Array): this {
    return this.add(bytes.length, (_, at) => this.bytes.set(bytes, at));
  }

  uint32(value: number): this {
    return this.add(4, (view, at) => view.setUint32(at, value, true));
  }

  count(value: number): this {
    return this.add(8, (view, at) => view.setBigUint64(at, BigInt(value), true));
  }

  string(text: string | Uint8Array): this {
    const bytes = typeof text === "string" ? encodeUtf8(text) : text;
    return this.count(bytes.length).raw(bytes);
  }

  /** With zeros, up to a multiple of `alignment`. */
  finish(alignment: number): Uint8Array {
    this.add(paddingAfter(this.length, alignment), () => {});
    return this.bytes.slice(0, this.length);
  }
}

export const paddingAfter = (length: number, alignment: number): number =>
  (alignment - (length % alignment)) % alignment;
