import instantiate from "wasm/shapes.js";
import binary from "wasm/shapes.wasm";
import { Core } from "./core.js";

/** Shape algebra and broadcasting. */
export const shapesCore = /* @__PURE__ */ new Core(instantiate, binary);
