import instantiate from "wasm/check.js";
import binary from "wasm/check.wasm";
import { Core } from "./core.js";

/** The checker. */
export const checkCore = /* @__PURE__ */ new Core(instantiate, binary);
