// The build embeds each of Emscripten's binaries as text.

declare module "wasm/*.wasm" {
  const text: string;
  export default text;
}
