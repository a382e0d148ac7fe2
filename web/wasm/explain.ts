import type { MainModule } from "wasm/explain.js";
import binary from "wasm/explain.wasm";
import { compile } from "./compile.js";
import { Core } from "./core.js";

/** The reader of error messages. */
export const explainCore = /* @__PURE__ */ new Core<MainModule>(() => compile(binary));
