import type { MainModule } from "wasm/plans.js";
import binary from "wasm/plans.wasm";
import { compile } from "./compile.js";
import { Core } from "./core.js";

/** Plans and explanations of a broadcast. */
export const plansCore = /* @__PURE__ */ new Core<MainModule>(() => compile(binary));
