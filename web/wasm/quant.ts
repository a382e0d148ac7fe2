import type { MainModule } from "wasm/quant.js";
import binary from "wasm/quant.wasm";
import { compile } from "./compile.js";
import { Core } from "./core.js";
import { Staging } from "./staging.js";

export const startQuant = (): MainModule => compile(binary);

/** Block formats and scales. */
export const quantCore = /* @__PURE__ */ new Core(startQuant);
export const quantStaging = /* @__PURE__ */ new Staging(quantCore, (core) =>
  core.stagingAddresses(),
);
/** Two floats for each scale that is at hand. */
export const scaleWindow = /* @__PURE__ */ new Staging(quantCore, (core) => core.windowAddresses());
