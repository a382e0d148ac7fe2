// The build maps "wasm/…" to what Emscripten writes.

declare module "wasm/*.js" {
  const instantiate: (settings: object) => unknown;
  export default instantiate;
}

declare module "wasm/*.wasm" {
  const text: string;
  export default text;
}
