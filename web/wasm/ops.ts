import type { MainModule } from "wasm/ops.js";
import packed from "wasm/ops.lzma.js";
import { compile } from "./compile.js";
import { Core } from "./core.js";
import { unpack } from "./lzma.js";

/** The shape rules of operations. */
export const opsCore = /* @__PURE__ */ new Core<MainModule>(() => compile(() => unpack(packed)));
