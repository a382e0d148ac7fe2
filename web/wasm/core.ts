import { type ErrorCode, TensorSpecError } from "../base/error.js";
import { type Answer, Instance, type ScratchExports } from "./instance.js";
import type { Message } from "./message.js";

// WASM memory cannot shrink, so an instance that has grown past this is let go.
const LARGEST_KEPT_BYTES = 16 * 2 ** 20;

function unwrap<T>(json: string): T {
  const {
    value,
    error,
  }: { value: T; error?: { code: ErrorCode; message: string; help?: string } } = JSON.parse(json);
  if (error) throw new TensorSpecError(error.code, error.message, error.help);
  return value;
}

/** The limits keep the core from every trap but running out of memory. */
function explainTrap(cause: unknown): unknown {
  if ((cause as Error).name !== "RuntimeError") return cause;
  const problem = "The call needs more WebAssembly memory than is available.";
  return new TensorSpecError("limit-exceeded", problem, "Pass less at a time.", { cause });
}

/**
 * One module of the C++ core, and the only way into it. It starts on first use.
 *
 * A call that is cut short, by a trap or by JavaScript's stack running out, leaves the module's
 * memory in no known state. The instance is then dropped, and the next call starts another.
 */
export class Core<Exports extends ScratchExports> {
  private instance: Instance<Exports> | undefined;

  constructor(
    private readonly instantiate: (settings: object) => Exports,
    private readonly binary: string,
  ) {}

  /** Makes a call whose answer is numbers. */
  ask(call: (exports: Exports) => boolean, message: Message): Answer {
    const instance = this.instance ?? this.start();
    if (!this.run(instance, call, message, message.needsTexts)) this.refuse(call, message);
    const { answer } = instance;
    answer.at = 0;
    answer.texts = message.texts;
    message.recycle();
    return answer;
  }

  /** Makes a call whose answer is prose or a tree, which comes as JSON. */
  query<T>(call: (exports: Exports) => string, message?: Message): T {
    const json = this.run(this.instance ?? this.start(), call, message, true);
    message?.recycle();
    return unwrap(json);
  }

  /** Another buffer than last time means that addresses in it may have changed. */
  memory(): Uint8Array {
    return (this.instance ?? this.start()).exports.HEAPU8;
  }

  private start(): Instance<Exports> {
    this.instance = new Instance(this.instantiate, this.binary);
    return this.instance;
  }

  private run<T>(
    instance: Instance<Exports>,
    call: (exports: Exports) => T,
    message: Message | undefined,
    withTexts: boolean,
  ): T {
    try {
      if (message) instance.write(message, withTexts);
      const result = call(instance.exports);
      if (instance.arguments[0] === undefined) instance.attach();
      if (instance.memoryBytes > LARGEST_KEPT_BYTES) this.instance = undefined;
      return result;
    } catch (error) {
      this.instance = undefined;
      throw explainTrap(error);
    }
  }

  /** Makes a failed call again with the text of its names, so that the error can show them. */
  private refuse(call: (exports: Exports) => boolean, message: Message): never {
    return this.query((exports) => {
      call(exports);
      return exports.takeFailure();
    }, message);
  }
}
