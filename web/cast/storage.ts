import { allocating, bytesOf, type Region, type TypedArray } from "../base/bytes.js";
import type { DTypeRecord } from "../dtype/dtype.js";
import { REF_OFFSET } from "../tables.generated.js";
import { PACKED_OFFSET, STAGING_BYTES } from "./tables.generated.js";

const LONGEST_CHUNK = 32768;

/**
 * How values lie in memory: so many elements in so many bytes. float32 is 1 in 4, and packed int4
 * is 2 in 1. src/cast/storage.h is the core's form of it.
 */
export class Storage {
  /** Names the core's codec for it. */
  readonly id: number;
  /** The typed array that holds it. */
  readonly arrayName: string;
  readonly arrayType: Float64ArrayConstructor;
  readonly slotBytes: number;
  /** How many elements go through the core at a time. */
  readonly chunkLength: number;

  constructor(
    readonly dtype: DTypeRecord,
    readonly elements: number,
    readonly bytes: number,
  ) {
    const isPacked = elements > 1;
    const arrayName = (!isPacked && dtype.row.array) || "Uint8Array";
    this.id = (dtype.id % REF_OFFSET) + (isPacked ? PACKED_OFFSET : 0);
    this.arrayName = arrayName;
    this.arrayType = globalThis[arrayName] as Float64ArrayConstructor;
    this.slotBytes = this.arrayType.BYTES_PER_ELEMENT;
    this.chunkLength = Math.min(LONGEST_CHUNK, STAGING_BYTES / dtype.size);
  }

  /** With a fraction where the last byte is not full. */
  exactBytesFor(length: number): number {
    return (length * this.bytes) / this.elements;
  }

  bytesFor(length: number): number {
    return this.elements === 1 ? length * this.bytes : Math.ceil(this.exactBytesFor(length));
  }

  /** How many whole elements these bytes have room for. */
  lengthIn(byteLength: number): number {
    return Math.floor((byteLength * this.elements) / this.bytes);
  }

  slotsFor(length: number): number {
    return this.bytesFor(length) / this.slotBytes;
  }

  allocate(length: number): TypedArray {
    return allocating(this.bytesFor(length), () => new this.arrayType(this.slotsFor(length)));
  }
}

/** Numbers of a known type, somewhere in memory. */
export interface Elements {
  readonly storage: Storage;
  readonly region: Region;
  readonly length: number;
}

/** A view of some of a region's elements. If they are packed, `start` must be the first of its group. */
export function elementsIn(
  region: Region,
  storage: Storage,
  start: number,
  length: number,
): Elements {
  return {
    storage,
    region: bytesOf(region, storage.bytesFor(start), storage.bytesFor(length)),
    length,
  };
}

const plain: Storage[] = [];
const packed: Storage[] = [];

/** One element to a slot. */
export function plainStorage(dtype: DTypeRecord): Storage {
  plain[dtype.id] ??= new Storage(dtype, 1, dtype.size);
  return plain[dtype.id] as Storage;
}

/** With no gaps between elements, which makes a difference only to types of under 8 bits. */
export function packedStorage(dtype: DTypeRecord): Storage {
  const { packing } = dtype.row;
  if (!packing) return plainStorage(dtype);
  packed[dtype.id] ??= new Storage(dtype, packing.elements, packing.bytes);
  return packed[dtype.id] as Storage;
}
