import type { MainModule } from "wasm/notation.js";
import binary from "wasm/notation.wasm";
import { compile } from "./compile.js";
import { Core } from "./core.js";

/** Reading and writing the notations. */
export const notationCore = /* @__PURE__ */ new Core<MainModule>(() => compile(binary));
