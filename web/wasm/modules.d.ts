// The build embeds each of Emscripten's binaries as text.

declare module "wasm/*.wasm" {
  const text: string;
  export default text;
}

declare module "*.lzma" {
  const base64: string;
  export default base64;
}

// The build reaches inside this package, for its decoder alone.

declare module "lzma1/lib/streams.js" {
  export class InputBuffer {
    constructor(bytes: Uint8Array);
  }
  export class OutputBuffer {
    constructor(capacity: number);
    toArray(): Uint8Array;
  }
}

declare module "lzma1/lib/decoder.js" {
  import type { InputBuffer, OutputBuffer } from "lzma1/lib/streams.js";

  export class Decoder {
    decompress(input: InputBuffer, output: OutputBuffer): void;
  }
}
