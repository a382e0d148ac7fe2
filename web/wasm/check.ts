import { decompress } from "fzstd";
import instantiate from "wasm/check.js";
import packed from "wasm/check.wasm.zst";
import { Core } from "./core.js";

// This module is large, and its repeats lie too far apart for gzip to find.
function unpack(): Uint8Array {
  const text = atob(packed);
  return decompress(new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)));
}

/** The checker. */
export const checkCore = /* @__PURE__ */ new Core(instantiate, unpack);
