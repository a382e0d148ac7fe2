// The build embeds each of Emscripten's binaries as text.

declare module "wasm/*.wasm" {
  const text: string;
  export default text;
}

// The checker's Python and its lists of names, by path.

declare module "library/files.js" {
  const files: Readonly<Record<string, string>>;
  export default files;
}
