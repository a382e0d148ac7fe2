// The build embeds each of Emscripten's binaries as text.

declare module "wasm/*.wasm" {
  const text: string;
  export default text;
}

declare module "wasm/*.wasm.zst" {
  const base64: string;
  export default base64;
}
