import { TensorSpecError } from "../base/error.js";
import { type Callbacks, instantiate } from "./embind.js";

/** A module's bytes as text, or a function that unpacks them. */
export type Binary = string | (() => Uint8Array);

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

export function compile<Exports>(binary: Binary, callbacks?: Callbacks): Exports {
  try {
    return instantiate(typeof binary === "string" ? decode(binary) : binary(), callbacks);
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
