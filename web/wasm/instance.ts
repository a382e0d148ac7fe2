import { TensorSpecError } from "../base/error.js";
import { ANSWER_CAPACITY, HEADER_LENGTH } from "../tables.generated.js";
import type { Message } from "./message.js";

/** What src/bindings/scratch.cpp gives every module. */
export interface ScratchExports {
  readonly HEAPU8: Uint8Array;
  reserveArguments(count: number): number;
  answerAddress(): number;
  setText(index: number, text: string): void;
  takeFailure(): string;
}

/** Reads a numeric answer in order. It lasts until the module's next call. */
export class Answer {
  at = 0;
  /** The texts of the message that it answers. */
  texts: readonly string[] = [];

  constructor(readonly numbers: Float64Array) {}

  number(): number {
    const value = this.numbers[this.at++] as number;
    // The engine then keeps it as a small integer, and the caller's arrays stay arrays of those.
    return (value | 0) === value ? value | 0 : value;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  /** A count, then that many numbers. */
  list(): number[] {
    const list = new Array<number>(this.number());
    for (let i = 0; i < list.length; i++) list[i] = this.number();
    return list;
  }
}

// A byte under 80 is one character, and any other has a prefix for its multiple of 80. Unlike
// base64, this keeps repeated bytes looking alike, so it gzips a fifth smaller.
function decode(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    bytes[length++] = code < 120 ? code - 40 : (code - 120) * 80 + text.charCodeAt(++i) - 40;
  }
  return bytes.subarray(0, length);
}

function compile<Exports>(instantiate: (settings: object) => Exports, binary: string): Exports {
  try {
    return instantiate({ wasmBinary: decode(binary), locateFile: String });
  } catch (cause) {
    // The caller is short of stack or memory, which is no fault of the environment.
    if ((cause as Error).name === "RangeError") throw cause;
    throw new TensorSpecError(
      "unsupported-environment",
      `tensorspec could not compile its WebAssembly here (${String(cause)}).`,
      "It needs WASM SIMD. A Content Security Policy must allow 'wasm-unsafe-eval', and some " +
        "hosts, such as Cloudflare Workers, never compile WASM from bytes.",
      { cause },
    );
  }
}

/** A running module, with views of its scratch area. src/bindings/scratch.h is the other half. */
export class Instance<Exports extends ScratchExports> {
  readonly exports: Exports;
  /** Empty once the module's memory has grown, until `attach` is called. */
  arguments: Float64Array = new Float64Array(0);
  answer = new Answer(this.arguments);
  memoryBytes = 0;
  private capacity = 1024;

  constructor(instantiate: (settings: object) => Exports, binary: string) {
    this.exports = compile(instantiate, binary);
    this.attach();
  }

  attach(): void {
    const { exports, capacity } = this;
    const address = exports.reserveArguments(capacity) >>> 0;
    const { buffer } = exports.HEAPU8;
    this.memoryBytes = buffer.byteLength;
    this.arguments = new Float64Array(buffer, address, capacity);
    this.answer = new Answer(new Float64Array(buffer, exports.answerAddress(), ANSWER_CAPACITY));
  }

  write({ numbers, length, texts }: Message, withTexts: boolean): void {
    if (withTexts) this.writeTexts(texts);
    if (length > this.arguments.length) {
      this.capacity = Math.max(length, this.capacity);
      this.attach();
    }
    const target = this.arguments;
    target[0] = length;
    target[1] = withTexts ? texts.length : 0;
    for (let i = HEADER_LENGTH; i < length; i++) target[i] = numbers[i] as number;
  }

  private writeTexts(texts: readonly string[]): void {
    for (const [index, text] of texts.entries()) this.exports.setText(index, text);
  }
}
