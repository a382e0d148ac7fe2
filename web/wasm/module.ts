import { type ErrorCode, TensorSpecError } from "../base/error.js";

declare const answer: unique symbol;

/** JSON that holds either a `T` or an error. */
export type Reply<T> = string & { readonly [answer]: T };

export function unwrap<T>(reply: Reply<T>): T {
  const {
    value,
    error,
  }: { value: T; error?: { code: ErrorCode; message: string; help?: string } } = JSON.parse(reply);
  if (error) throw new TensorSpecError(error.code, error.message, error.help);
  return value;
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

/** Starts a WASM module, which each entry point leaves until it is first needed. */
export function start<Exports>(
  instantiate: (settings: object) => unknown,
  binary: string,
): Exports {
  try {
    return instantiate({ wasmBinary: decode(binary), locateFile: String }) as Exports;
  } catch (cause) {
    throw new TensorSpecError(
      "unsupported-environment",
      `tensorspec could not compile its WebAssembly here (${String(cause)}).`,
      "It needs WASM SIMD, and leave to compile from bytes: a Content Security Policy must allow " +
        "'wasm-unsafe-eval', and some hosts, such as Cloudflare Workers, never do.",
      { cause },
    );
  }
}
