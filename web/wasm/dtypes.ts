import type { MainModule } from "wasm/dtypes.js";
import binary from "wasm/dtypes.wasm";
import { compile } from "./compile.js";
import { Core } from "./core.js";

/** Promotion, and each ecosystem's name for a dtype. */
export const dtypesCore = /* @__PURE__ */ new Core<MainModule>(() => compile(binary));
