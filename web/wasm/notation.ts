import instantiate from "wasm/notation.js";
import binary from "wasm/notation.wasm";
import { Core } from "./core.js";

/** Promotion, and reading and writing the notations. */
export const notationCore = /* @__PURE__ */ new Core(instantiate, binary);
