// What a quantization scheme is given, and what it gives. It knows no file format.

import type { DTypeName } from "../dtype/types.js";
import type { BlockFormatName } from "../quant/formats.js";
import type { Settings } from "./settings.js";

/** A tensor as it is stored. */
export interface Part {
  readonly name: string;
  readonly dtype: DTypeName | null;
  readonly blockFormat: BlockFormatName | null;
  readonly shape: readonly number[];
}

/** A stretch of a row-major array. It must not be changed, and lasts until the next call. */
export type Values<T> = (start: number, length: number) => Promise<T>;

/** As `Values`, but it counts in rows. All axes but the last count as one. */
export type Rows<T> = (first: number, count: number) => Promise<T>;

export interface Reader {
  bytes(part: Part): Values<Uint8Array>;
  floats(part: Part): Values<Float32Array>;
}

/** One tensor of the unquantized model. */
export interface Weight<Data = Float32Array> {
  readonly name: string;
  readonly shape: readonly number[];
  readonly scheme: string;
  /** float32, unless it says. */
  readonly dtype?: "int32";
  /** The tensors that it stands in for, its codes first. */
  readonly parts: readonly (Part | undefined)[];
  decode(read: Reader): Values<Data> | Promise<Values<Data>>;
}

export interface Checkpoint {
  readonly parts: ReadonlyMap<string, Part>;
  readonly settings: Settings;
  /** For the few bytes in which some schemes describe a weight. */
  readonly read: Reader;
}

/** Gives the weight if these are its codes. It throws if they are, but it can't be sure of the layout. */
export type Scheme = (
  codes: Part,
  checkpoint: Checkpoint,
) => Weight | undefined | Promise<Weight | undefined>;
