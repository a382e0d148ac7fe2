import type { MainModule } from "wasm/testing.js";
import binary from "wasm/testing.wasm";
import { compile } from "./compile.js";
import { Core } from "./core.js";
import { Staging } from "./staging.js";

/** Comparisons and statistics. */
export const testingCore = /* @__PURE__ */ new Core<MainModule>(() => compile(binary));
export const testingStaging = /* @__PURE__ */ new Staging(testingCore, (core) =>
  core.stagingAddresses(),
);
