import type { MainModule } from "wasm/shapes.js";
import binary from "wasm/shapes.wasm";
import { compile } from "./compile.js";
import { Core } from "./core.js";

/** Shape algebra and broadcasting. */
export const shapesCore = /* @__PURE__ */ new Core<MainModule>(() => compile(binary));
