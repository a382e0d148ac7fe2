import instantiate from "wasm/values.js";
import binary from "wasm/values.wasm";
import { Core } from "./core.js";

/** Casts and sums. */
export const valuesCore = /* @__PURE__ */ new Core(instantiate, binary);
