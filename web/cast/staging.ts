// Moves bytes into and out of the core's two staging buffers. Nothing here runs a caller's code,
// which could call back in between the two.

import { byteLengthOf, bytesOf, copyArray, type Region, typedArrayName } from "../base/bytes.js";
import { valuesCore } from "../wasm/values.js";

type View = Uint8Array;

/** One of the buffers. Making a view costs as much as a small cast, so each type's last one stays. */
class StagingBuffer {
  private readonly views = new Map<string | undefined, View>();
  private latest: View | undefined = undefined;
  private name: string | undefined = undefined;
  private byteLength = 0;

  constructor(
    private readonly memory: ArrayBufferLike,
    private readonly address: number,
  ) {}

  /** Its first bytes, as an array of the same type as `twin`. */
  viewLike(twin: Region, byteLength: number): View {
    const name = typedArrayName(twin);
    if (name !== this.name || byteLength !== this.byteLength) {
      this.latest = this.viewOf(name, byteLength);
      this.name = name;
      this.byteLength = byteLength;
    }
    return this.latest as View;
  }

  private viewOf(name: string | undefined, byteLength: number): View {
    const last = this.views.get(name);
    if (last?.byteLength === byteLength) return last;
    const Type = globalThis[name as "Uint8Array"];
    const view = new Type(this.memory, this.address, byteLength / Type.BYTES_PER_ELEMENT);
    this.views.set(name, view);
    return view;
  }
}

let buffers: { memory: ArrayBufferLike; input: StagingBuffer; output: StagingBuffer } | undefined;

function staging(): NonNullable<typeof buffers> {
  const memory = valuesCore.memory();
  if (buffers?.memory === memory) return buffers;
  const addresses = valuesCore.ask((core) => core.stagingAddresses(), valuesCore.begin());
  const next = () => new StagingBuffer(memory, addresses.number());
  buffers = { memory, input: next(), output: next() };
  return buffers;
}

function pieceOf(region: Region, start: number, byteLength: number): Region {
  const isWhole = typedArrayName(region) !== undefined && byteLengthOf(region) === byteLength;
  return isWhole ? region : bytesOf(region, start, byteLength);
}

export function stageInput(region: Region, start: number, byteLength: number): void {
  const piece = pieceOf(region, start, byteLength);
  copyArray(piece, staging().input.viewLike(piece, byteLength));
}

export function collectOutput(region: Region, start: number, byteLength: number): void {
  const piece = pieceOf(region, start, byteLength);
  copyArray(staging().output.viewLike(piece, byteLength), piece);
}
