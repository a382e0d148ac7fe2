import { TensorSpecError } from "../base/error.js";
import { MAX_ITEMS, MAX_TEXT_LENGTH } from "../tables.generated.js";

export interface ScratchExports {
  readonly HEAPU8: Uint8Array;
  reserveNumbers(count: number): number;
  setText(index: number, text: string): void;
}

/** Writes a call's arguments into a module's memory. src/bindings/scratch.h is the other half. */
export class Scratch {
  /** Valid until the module next allocates, which may grow its memory; `reserve` renews it. */
  private numbers: Float64Array = new Float64Array(0);
  length = 0;
  private capacity = 0;
  private readonly texts = new Map<string, number>();
  private textLength = 0;

  constructor(private readonly module: ScratchExports) {}

  begin(): this {
    this.length = 0;
    if (this.texts.size > 0) this.texts.clear();
    this.textLength = 0;
    return this;
  }

  /** Makes room for `count` more numbers. */
  reserve(count: number): Float64Array {
    if (this.length + count > this.numbers.length) this.renew(this.length + count);
    return this.numbers;
  }

  push(value: number): this {
    this.reserve(1)[this.length++] = value;
    return this;
  }

  /** The text's index in the list that `end` sends. */
  intern(text: string): number {
    this.textLength += text.length;
    if (this.textLength > 4 * MAX_TEXT_LENGTH) {
      throw new TensorSpecError(
        "limit-exceeded",
        "The names in one call are over the limit of 4 MB.",
      );
    }
    if (!this.texts.has(text)) this.texts.set(text, this.texts.size);
    return this.texts.get(text) as number;
  }

  end(): void {
    if (this.texts.size === 0) return;
    for (const [text, index] of this.texts) this.module.setText(index, text);
  }

  private renew(needed: number): void {
    if (needed > 4 * MAX_ITEMS) {
      throw new TensorSpecError(
        "limit-exceeded",
        `The arguments are over the limit of ${4 * MAX_ITEMS} numbers in one call.`,
      );
    }
    if (needed > this.capacity) this.capacity = Math.min(Math.max(1024, 2 * needed), 4 * MAX_ITEMS);
    const address = this.module.reserveNumbers(this.capacity);
    this.numbers = new Float64Array(this.module.HEAPU8.buffer, address, this.capacity);
  }
}
