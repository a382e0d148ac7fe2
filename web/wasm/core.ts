import { type ErrorCode, TensorSpecError } from "../base/error.js";
import {
  ANSWER_CAPACITY,
  HAS_TEXTS,
  HAS_WIDE_NUMBERS,
  HEADER_LENGTH,
} from "../tables.generated.js";
import { Answer } from "./answer.js";
import { Message } from "./message.js";

/** What src/bindings/scratch.cpp gives every module. */
export interface ScratchExports {
  readonly HEAPU8: Uint8Array;
  reserveArguments(count: number): number;
  answerAddress(): number;
  setText(index: number, text: string): void;
  failureCode(): string;
  failureMessage(): string;
  failureHelp(): string;
}

const USUAL_CAPACITY = 512;
// WASM memory cannot shrink, so an instance that has grown past this is let go.
const LARGEST_KEPT_BYTES = 16 * 2 ** 20;

export function unwrap<T>(json: string): T {
  const {
    value,
    error,
  }: { value: T; error?: { code: ErrorCode; message: string; help?: string } } = JSON.parse(json);
  if (error) throw new TensorSpecError(error.code, error.message, error.help);
  return value;
}

/** The limits keep the core from every trap but running out of memory. */
export function explainTrap(cause: unknown): unknown {
  if ((cause as Error).name !== "RuntimeError") return cause;
  const problem = "The call needs more WebAssembly memory than is available.";
  return new TensorSpecError("limit-exceeded", problem, "Pass less at a time.", { cause });
}

/**
 * One module of the C++ core, and the only way into it; src/bindings/scratch.h is the other half.
 * It starts on first use.
 *
 * A call that is cut short, by a trap or by JavaScript's stack running out, leaves the module's
 * memory in no known state. The instance is then dropped, and the next call starts another.
 */
export class Core<Exports extends ScratchExports> {
  private module: Exports | undefined = undefined;
  /** The module's functions in a plain object, where the engine looks them up faster. */
  private exports!: Exports;
  private buffer: ArrayBufferLike = new ArrayBuffer(0);
  private arguments = new Int32Array(this.buffer);
  private answer = this.arguments;
  /** The latest message. It can be reused only while the module is running. */
  private message = new Message(this.arguments);

  constructor(private readonly instantiate: () => Exports) {}

  /** An empty message, for the next call. */
  begin(): Message {
    const { message } = this;
    if (message.length > 0) return this.beginAfresh();
    message.length = HEADER_LENGTH;
    return message;
  }

  /** Makes a call whose answer is numbers. */
  ask(call: (exports: Exports) => boolean, message: Message): Answer {
    try {
      this.send(message);
      if (!call(this.exports)) this.refuse(call, message);
      if (this.answer.length === 0) this.followGrowth();
    } catch (error) {
      throw this.recover(error);
    }
    return new Answer(this.answer, message.texts);
  }

  /** Makes a call whose answer is prose or a tree, which comes as JSON. */
  query<T>(call: (exports: Exports) => string, message = this.begin()): T {
    try {
      message.needsTexts = message.texts.length > 0;
      this.send(message);
      const json = call(this.exports);
      if (this.answer.length === 0) this.followGrowth();
      return unwrap(json);
    } catch (error) {
      throw this.recover(error);
    }
  }

  /**
   * For a call that needs no message, since its few numbers are its parameters. It must not allocate
   * or keep any state, for nothing here recovers if it is cut short.
   */
  direct(): Exports {
    if (!this.module) this.start();
    return this.exports;
  }

  /** What that call wrote. */
  directAnswer(): Int32Array {
    return this.answer;
  }

  /** If this differs from the buffer that it last gave, addresses in it may have changed. */
  memory(): ArrayBufferLike {
    if (!this.module) this.start();
    return this.buffer;
  }

  private start(): void {
    const module = this.instantiate();
    this.exports = { ...module };
    this.attach(module, USUAL_CAPACITY);
    this.module = module;
  }

  private attach(module: Exports, capacity: number): void {
    this.retire();
    const address = module.reserveArguments(capacity) >>> 0;
    this.buffer = module.HEAPU8.buffer;
    this.arguments = new Int32Array(this.buffer, address, capacity);
    this.answer = new Int32Array(this.buffer, module.answerAddress(), ANSWER_CAPACITY);
  }

  /** Keeps the latest message from being used again. */
  private retire(): void {
    this.message.length ||= HEADER_LENGTH;
  }

  private beginAfresh(): Message {
    if (!this.module) this.start();
    if (!this.message.isSent && this.message.words === this.arguments) this.message.moveOut();
    this.arguments[1] = 0;
    this.message = new Message(this.arguments);
    return this.message;
  }

  private send(message: Message): void {
    if (message.isPlain) {
      message.words[0] = message.length;
      message.length = 0;
    } else this.sendUnusual(message);
  }

  private sendUnusual(message: Message): void {
    const { words, length } = message;
    if (words !== this.arguments) {
      this.beginAfresh();
      if (length > this.arguments.length) this.attach(this.module as Exports, length);
      this.arguments.set(words.subarray(0, length));
    }
    this.message.isSent = true;
    this.arguments[0] = length;
    this.arguments[1] = message.hasWideNumbers ? HAS_WIDE_NUMBERS : 0;
    if (message.needsTexts) this.sendTexts(message);
  }

  private sendTexts({ texts }: Message): void {
    if (texts.length > 0) this.arguments[1] = (this.arguments[1] as number) | HAS_TEXTS;
    for (const [index, text] of texts.entries()) this.exports.setText(index, text);
  }

  /** Growing detaches every view of the memory. */
  private followGrowth(): void {
    const module = this.module as Exports;
    this.attach(module, USUAL_CAPACITY);
    if (module.HEAPU8.length > LARGEST_KEPT_BYTES) this.module = undefined;
  }

  /** Makes a failed call again with the text of its names, so that the error can show them. */
  private refuse(call: (exports: Exports) => boolean, message: Message): never {
    if (this.answer.length === 0) this.attach(this.module as Exports, USUAL_CAPACITY);
    this.sendTexts(message);
    const { exports } = this;
    call(exports);
    const code = exports.failureCode() as ErrorCode;
    const error = new TensorSpecError(code, exports.failureMessage(), exports.failureHelp());
    if (this.answer.length === 0) this.followGrowth();
    throw error;
  }

  private recover(error: unknown): unknown {
    if (error instanceof TensorSpecError) return error;
    this.module = undefined;
    this.retire();
    return explainTrap(error);
  }
}
