// Unpacks an LZMA stream of our own making, which has its length in its header. It is here for its
// speed: the libraries that we tried took most of the first check's time.

const STATES = 12;
const FIRST_STATE_AFTER_MATCH = 7;
const POSITIONS = 16;
const LENGTH_MODELS = 2 + 2 * POSITIONS * 8 + 256;

// Where each kind of probability starts, in one array.
const IS_MATCH = 0;
const IS_REPEAT = IS_MATCH + STATES * POSITIONS;
const IS_OLDER = IS_REPEAT + STATES;
const IS_LONG = IS_OLDER + 3 * STATES;
const SLOTS = IS_LONG + STATES * POSITIONS;
const NEAR_DISTANCES = SLOTS + 4 * 64;
const LOW_BITS = NEAR_DISTANCES + 128;
const MATCH_LENGTHS = LOW_BITS + 16;
const REPEAT_LENGTHS = MATCH_LENGTHS + LENGTH_MODELS;
const LITERALS = REPEAT_LENGTHS + LENGTH_MODELS;

const HEADER = 13;

/** Its range and its code are unsigned, but are held as int32, which the engine keeps unboxed. */
class RangeDecoder {
  private range = -1;
  private code = 0;
  private at = HEADER + 1;
  private readonly odds: Uint16Array;

  constructor(
    private readonly input: string,
    models: number,
  ) {
    this.odds = new Uint16Array(models).fill(1024);
    for (let i = 0; i < 4; i++) this.code = (this.code << 8) | input.charCodeAt(this.at++);
  }

  bit(model: number): number {
    const odds = this.odds[model] as number;
    const bound = Math.imul(this.range >>> 11, odds);
    const bit = this.code >>> 0 < bound >>> 0 ? 0 : 1;
    // All ones or all zeros, since a branch here would be mispredicted half the time.
    const mask = -bit;
    this.code = (this.code - (bound & mask)) | 0;
    this.range = (bound & ~mask) | ((this.range - bound) & mask);
    this.odds[model] = odds + (((2048 - odds) >> 5) & ~mask) - ((odds >> 5) & mask);
    if (this.range >>> 24 === 0) this.refill();
    return bit;
  }

  /** Highest bit first. */
  number(models: number, bits: number): number {
    let path = 1;
    for (let i = 0; i < bits; i++) path = (path << 1) | this.bit(models + path);
    return path - (1 << bits);
  }

  reversed(models: number, bits: number): number {
    let value = 0;
    for (let i = 0, path = 1; i < bits; i++) {
      const bit = this.bit(models + path);
      path = (path << 1) | bit;
      value |= bit << i;
    }
    return value;
  }

  /** Bits that have no model. */
  plain(bits: number): number {
    let value = 0;
    for (let i = 0; i < bits; i++) {
      this.range >>>= 1;
      const bit = this.code >>> 0 < this.range ? 0 : 1;
      this.code = (this.code - (this.range & -bit)) | 0;
      value = (value << 1) | bit;
      if (this.range >>> 24 === 0) this.refill();
    }
    return value;
  }

  /** After a match, the byte that would have come next is a guide until the two differ. */
  literal(models: number, guide: number): number {
    let path = 1;
    for (let guided = guide < 0 ? 0 : 256; path < 256; ) {
      guide <<= 1;
      const bit = this.bit(models + guided + (guide & guided) + path);
      path = (path << 1) | bit;
      guided &= ~(guide ^ -bit);
    }
    return path & 255;
  }

  length(models: number, position: number): number {
    if (this.bit(models) === 0) return this.number(models + 2 + position * 8, 3);
    if (this.bit(models + 1) === 0)
      return 8 + this.number(models + 2 + (POSITIONS + position) * 8, 3);
    return 16 + this.number(models + 2 + 2 * POSITIONS * 8, 8);
  }

  distance(length: number): number {
    const slot = this.number(SLOTS + Math.min(length, 3) * 64, 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + this.reversed(NEAR_DISTANCES + base - slot, bits);
    return base + (this.plain(bits - 4) << 4) + this.reversed(LOW_BITS, 4);
  }

  private refill(): void {
    this.range <<= 8;
    this.code = (this.code << 8) | this.input.charCodeAt(this.at++);
  }
}

/** `packed` is in base64. The stream's literals must not depend on their position. */
export function unpack(packed: string): Uint8Array {
  const input = atob(packed);
  const byte = (at: number) => input.charCodeAt(at);
  const contextBits = byte(0) % 9;
  const positionMask = (1 << Math.floor(byte(0) / 45)) - 1;
  const output = new Uint8Array(byte(5) | (byte(6) << 8) | (byte(7) << 16) | (byte(8) << 24));
  const decoder = new RangeDecoder(input, LITERALS + (0x300 << contextBits));
  // The latest four, each less one.
  const distances = new Int32Array(4);
  for (let at = 0, state = 0; at < output.length; ) {
    const position = at & positionMask;
    const isAfterMatch = state >= FIRST_STATE_AFTER_MATCH;
    if (decoder.bit(IS_MATCH + state * POSITIONS + position) === 0) {
      const context = at === 0 ? 0 : (output[at - 1] as number) >> (8 - contextBits);
      const guide = isAfterMatch ? (output[at - (distances[0] as number) - 1] as number) : -1;
      output[at++] = decoder.literal(LITERALS + 0x300 * context, guide);
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    const isRepeat = decoder.bit(IS_REPEAT + state) === 1;
    let age = isRepeat ? 0 : 3;
    while (age < 3 && decoder.bit(IS_OLDER + age * STATES + state) === 1) age++;
    const isShort = age === 0 && decoder.bit(IS_LONG + state * POSITIONS + position) === 0;
    const length = isShort
      ? -1
      : decoder.length(isRepeat ? REPEAT_LENGTHS : MATCH_LENGTHS, position);
    const distance = isRepeat ? (distances[age] as number) : decoder.distance(length);
    for (; age > 0; age--) distances[age] = distances[age - 1] as number;
    distances[0] = distance;
    state = isAfterMatch ? (isRepeat ? 11 : 10) : isShort ? 9 : isRepeat ? 8 : 7;
    for (const end = at + length + 2; at < end; at++)
      output[at] = output[at - distance - 1] as number;
  }
  return output;
}
