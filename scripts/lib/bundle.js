// Joins the compiled parts into dist/: ES modules, the same files as CommonJS, types for both, and the command.

import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import * as esbuild from "esbuild";
import { rollup } from "rollup";
import { notices } from "./notices.js";
import { inRoot, say } from "./shell.js";
import { MODULES } from "./wasm.js";
import { compiled } from "./wrapper.js";

const ENTRY_POINTS = [
  "index",
  "ops",
  "quant",
  "files",
  "testing",
  "graph",
  "check",
  "project",
  "editor",
];

/**
 * Finds Emscripten's products, and imports a .wasm file as the text that web/wasm decodes.
 * @type {import("rollup").Plugin}
 */
const embedWasm = {
  name: "embed-wasm",
  resolveId(name) {
    return /^(wasm|library)\//.test(name) ? inRoot("build", name) : null;
  },
  load(file) {
    if (!file.endsWith(".wasm")) return null;
    const spell = (/** @type {number} */ byte) =>
      (byte < 80 ? "" : String.fromCharCode(120 + Math.floor(byte / 80))) +
      String.fromCharCode(40 + (byte % 80));
    return `export default ${JSON.stringify(Array.from(readFileSync(file), spell).join(""))};`;
  },
};

/**
 * Rollup reads only ES modules, and these libraries' files are CommonJS.
 * @type {import("rollup").Plugin}
 */
const convertCommonJs = {
  name: "convert-commonjs",
  async load(file) {
    if (!/node_modules.(ignore.index\.js|papaparse.*\.js|.*\.cjs)$/.test(file)) return null;
    const options = { entryPoints: [file], bundle: true, write: false };
    return (await esbuild.build({ ...options, format: "esm" })).outputFiles?.[0]?.text;
  },
};

/**
 * Parts of a subject that are kept apart from the rest of it. The first that matches counts.
 * @type {[start: RegExp, chunk: string][]}
 */
const OWN_CHUNKS = [
  // These are loaded only when a file needs them.
  [/^build\/web\/files\/onnx\/quantized/, "formats/onnx-quantized"],
  [/^build\/web\/files\/(torch|onnx|tfjs|keras|ranges)\//, "formats/$1"],
  // A page shows these, while the checker itself is in its worker.
  [/^build\/web\/check\/types-by-line/, "parts/types-by-line"],
  // Writing a GGUF header needs this table, and none of the codecs.
  [/^build\/web\/quant\/(formats|tables)\./, "parts/block-formats"],
];

/**
 * A user's bundler drops a whole file far more readily than part of one. So each subject, each WASM
 * module and each library has its own.
 * @param {string} file
 */
function chunkOf(file) {
  const name = path.relative(inRoot(), file).replaceAll(path.sep, "/");
  const library = /^node_modules\/(?:@[^/]+\/)?([^/]+)/.exec(name)?.[1];
  const module = /^build\/(?:web\/)?wasm\/(\w+)[.-]/.exec(name)?.[1];
  if (library) return `libraries/${library}`;
  if (module === "workspace" || name === "build/library/stand-ins.js") return "parts/project";
  if (name.startsWith("build/library/")) return "wasm/check";
  if (module && [...MODULES, "lzma"].includes(module)) return `wasm/${module}`;
  const [start, chunk = ""] = OWN_CHUNKS.find(([pattern]) => pattern.test(name)) ?? [];
  if (start) return start.exec(name)?.[0].replace(start, chunk);
  const subject = /^build\/web\/(\w+)(?:\/|\.generated)/.exec(name)?.[1];
  return subject && `parts/${subject}`;
}

/**
 * Leads the package's source maps back to the TypeScript. Emscripten's products and the libraries
 * get none, since they would double the package's size.
 * @type {import("rollup").Plugin}
 */
const sourceMaps = {
  name: "source-maps",
  load: (file) =>
    file.startsWith(compiled.modules)
      ? { code: readFileSync(file, "utf8"), map: readFileSync(`${file}.map`, "utf8") }
      : null,
  transform: (code, file) =>
    file.startsWith(compiled.modules) ? null : { code, map: { mappings: "" } },
};

/** Its libraries are CommonJS, and ask for Node's modules by `require`. */
async function bundleServer() {
  await esbuild.build({
    entryPoints: ["main", "thread"].map((name) => inRoot("web", "lsp", "node", `${name}.ts`)),
    outdir: inRoot("dist", "lsp"),
    bundle: true,
    splitting: true,
    chunkNames: "shared",
    format: "esm",
    platform: "node",
    external: ["tensorspec", "#editor"],
    banner: {
      js: 'const require = (await import("node:module")).createRequire(import.meta.url);',
    },
  });
}

export async function bundlePackage() {
  say("bundling the package");
  rmSync(inRoot("dist"), { recursive: true, force: true });
  // Rollup's CommonJS reads another file's exports as plain properties; esbuild's getters halve our speed.
  const bundle = await rollup({
    input: ENTRY_POINTS.map((name) => `${compiled.modules}/${name}.js`),
    plugins: [embedWasm, convertCommonJs, sourceMaps, nodeResolve()],
    onwarn(warning) {
      const files = warning.ids ?? [warning.id];
      if (!files.every((file) => file?.includes("node_modules"))) throw new Error(warning.message);
    },
  });
  for (const format of /** @type {const} */ (["esm", "cjs"])) {
    cpSync(compiled.types, inRoot("dist", format), { recursive: true });
    await bundle.write({
      format,
      dir: inRoot("dist", format),
      chunkFileNames: "[name].js",
      manualChunks: chunkOf,
      hoistTransitiveImports: false,
      minifyInternalExports: false,
      generatedCode: "es2015",
      esModule: true,
      sourcemap: true,
      // Jest runs no `import()` in CommonJS.
      dynamicImportInCjs: false,
    });
  }
  writeFileSync(
    inRoot("dist", "cjs", "package.json"),
    '{ "type": "commonjs", "sideEffects": false }\n',
  );
  writeFileSync(inRoot("dist", "NOTICES.txt"), notices());
  // It imports the package by name, as any user's program does.
  cpSync(compiled.command, inRoot("dist", "cli"), { recursive: true });
  chmodSync(inRoot("dist", "cli", "main.js"), 0o755);
  await bundleServer();
}
