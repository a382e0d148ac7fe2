import instantiate from "wasm/explain.js";
import binary from "wasm/explain.wasm";
import { Core } from "./core.js";

/** The reader of error messages. */
export const explainCore = /* @__PURE__ */ new Core(instantiate, binary);
