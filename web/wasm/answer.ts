import { WIDE } from "../tables.generated.js";

function copyOf(words: Int32Array, start: number, count: number): number[] {
  const copy = new Array<number>(count);
  for (let i = 0; i < count; i++) copy[i] = words[start + i] as number;
  return copy;
}

/** Reads a numeric answer in order. It lasts until the module's next call. */
export class Answer {
  private at = 0;

  constructor(
    private readonly words: Int32Array,
    /** Those of the message that it answers. */
    readonly texts: readonly string[],
  ) {}

  number(): number {
    const word = this.word();
    return word === WIDE ? this.word() * 2 ** 32 + (this.word() >>> 0) : word;
  }

  /** A number that is known to be small. */
  word(): number {
    return this.words[this.at++] as number;
  }

  flag(): boolean {
    return this.word() !== 0;
  }

  /** A count, then that many numbers. */
  list(): number[] {
    const list = new Array<number>(this.word());
    for (let i = 0; i < list.length; i++) list[i] = this.number();
    return list;
  }

  /** So many numbers that are known to be small. The engine makes a literal in half the time. */
  smallNumbers(count: number): number[] {
    const { words, at } = this;
    this.at += count;
    if (count === 0) return [];
    if (count === 1) return [words[at]] as number[];
    if (count === 2) return [words[at], words[at + 1]] as number[];
    if (count === 3) return [words[at], words[at + 1], words[at + 2]] as number[];
    if (count === 4) return [words[at], words[at + 1], words[at + 2], words[at + 3]] as number[];
    return copyOf(words, at, count);
  }
}
