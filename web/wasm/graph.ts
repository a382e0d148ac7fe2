import type { MainModule } from "wasm/graph.js";
import binary from "wasm/graph.wasm";
import { compile } from "./compile.js";
import { Core } from "./core.js";

/** Full types and signatures. */
export const graphCore = /* @__PURE__ */ new Core<MainModule>(() => compile(binary));
