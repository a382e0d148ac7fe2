// The build embeds each of Emscripten's binaries as text.

declare module "wasm/*.wasm" {
  const text: string;
  export default text;
}

// Two binaries, and the parts of the checker's Python and its lists of names, packed by LZMA.

declare module "wasm/*.lzma.js" {
  const packed: string;
  export default packed;
}

declare module "library/*" {
  /** A part's texts are in the order of its paths, each ended by a NUL. */
  const parts: readonly { readonly paths: readonly string[]; readonly packed: string }[];
  export default parts;
}
