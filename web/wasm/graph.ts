import instantiate from "wasm/graph.js";
import binary from "wasm/graph.wasm";
import { Core } from "./core.js";

/** Full types and signatures. */
export const graphCore = /* @__PURE__ */ new Core(instantiate, binary);
