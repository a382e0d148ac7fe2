import { TensorSpecError } from "../base/error.js";
import { HEADER_LENGTH, MAX_ITEMS, MAX_TEXT_LENGTH } from "../tables.generated.js";

const USUAL_LENGTH = 512;
// Past this many texts, a Map finds one sooner than a search.
const FEW_TEXTS = 16;

let spare: Message | undefined;

/**
 * One call's arguments: a run of numbers, and the texts that they refer to.
 *
 * It is built in JavaScript's own memory, because reading a caller's values may run a getter that
 * calls back in. That call then gets a message of its own.
 */
export class Message {
  numbers = new Float64Array(USUAL_LENGTH);
  length = HEADER_LENGTH;
  texts: string[] = [];
  /** False while the only texts are names of sizes, which the core can tell apart by index. */
  needsTexts = false;
  private textLength = 0;
  private indices: Map<string, number> | undefined;

  static begin(): Message {
    const message = spare ?? new Message();
    spare = undefined;
    return message;
  }

  /** Once it has been sent, the next call may use it. */
  recycle(): void {
    if (this.numbers.length > USUAL_LENGTH) return;
    this.length = HEADER_LENGTH;
    if (this.texts.length > 0) this.forgetTexts();
    spare = this;
  }

  /** Makes room for `count` more numbers. */
  reserve(count: number): Float64Array {
    if (this.length + count > this.numbers.length) this.grow(this.length + count);
    return this.numbers;
  }

  add(value: number): this {
    this.reserve(1)[this.length++] = value;
    return this;
  }

  addFlag(flag: boolean): this {
    return this.add(flag ? 1 : 0);
  }

  addText(text: string): this {
    this.needsTexts = true;
    return this.add(this.indexOf(text));
  }

  /** The text's place in `texts`, which it joins if it is new. */
  indexOf(text: string): number {
    this.textLength += text.length;
    if (this.textLength > 4 * MAX_TEXT_LENGTH) {
      throw new TensorSpecError(
        "limit-exceeded",
        "The names in one call are over the limit of 4 MB.",
      );
    }
    const { texts } = this;
    if (texts.length > FEW_TEXTS) this.indices ??= new Map(texts.map((each, at) => [each, at]));
    const index = this.indices ? (this.indices.get(text) ?? -1) : texts.indexOf(text);
    if (index >= 0) return index;
    this.indices?.set(text, texts.length);
    return texts.push(text) - 1;
  }

  private forgetTexts(): void {
    this.texts = [];
    this.needsTexts = false;
    this.textLength = 0;
    this.indices = undefined;
  }

  private grow(needed: number): void {
    if (needed > 4 * MAX_ITEMS) {
      throw new TensorSpecError(
        "limit-exceeded",
        `The arguments are over the limit of ${4 * MAX_ITEMS} numbers in one call.`,
      );
    }
    const larger = new Float64Array(Math.min(2 * needed, 4 * MAX_ITEMS));
    larger.set(this.numbers);
    this.numbers = larger;
  }
}
