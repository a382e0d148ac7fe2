import { compress } from "lzma1";

/**
 * As web/wasm/lzma.ts reads it. The checker's repeats lie too far apart for gzip to find.
 * @param {Uint8Array} bytes
 */
export const pack = (bytes) => Buffer.from(compress(bytes, 9)).toString("base64");
