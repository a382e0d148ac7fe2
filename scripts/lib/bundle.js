// Turns web/ into dist/: ES modules, the same files as CommonJS, and types for both.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import { inRoot, run, say } from "./shell.js";

const ENTRY_POINTS = ["index", "files", "graph", "check"];
// The oldest browsers with WASM SIMD and synchronous compilation.
export const TARGET = ["node20", "chrome115", "firefox89", "safari16.4"];

/**
 * Imports a .wasm file as the text that web/wasm/module.ts decodes.
 * @type {esbuild.Plugin}
 */
const embedWasm = {
  name: "embed-wasm",
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path: file }) => {
      const spell = (/** @type {number} */ byte) =>
        (byte < 80 ? "" : String.fromCharCode(120 + Math.floor(byte / 80))) +
        String.fromCharCode(40 + (byte % 80));
      return { contents: Array.from(readFileSync(file), spell).join(""), loader: "text" };
    });
  },
};

// tensorspec/graph carries these, so that it too loads from a plain script tag.
function writeNotices() {
  const acorn = readFileSync(inRoot("node_modules", "acorn", "LICENSE"), "utf8");
  const varint = readFileSync(
    inRoot("node_modules/@bufbuild/protobuf/dist/esm/wire/varint.js"),
    "utf8",
  );
  const notices = [
    "tensorspec/graph includes parts of these libraries.",
    `acorn\n\n${acorn}`,
    "@bufbuild/protobuf\n\nCopyright Buf Technologies, Inc. Apache License 2.0, as in LICENSE, and:",
    /^(?:\/\/.*\n)+/.exec(varint)?.[0],
  ];
  writeFileSync(inRoot("dist", "NOTICES.txt"), notices.join("\n\n"));
}

export async function bundlePackage() {
  say("bundling the package");
  rmSync(inRoot("dist"), { recursive: true, force: true });
  const declarations = [
    "-p",
    "web",
    "--noEmit",
    "false",
    "--emitDeclarationOnly",
    "--outDir",
    "dist/esm",
  ];
  run(process.execPath, [inRoot("node_modules", ".bin", "tsc"), ...declarations]);
  cpSync(inRoot("dist", "esm"), inRoot("dist", "cjs"), { recursive: true });
  writeFileSync(
    inRoot("dist", "cjs", "package.json"),
    '{ "type": "commonjs", "sideEffects": false }\n',
  );

  const { outputFiles } = await esbuild.build({
    absWorkingDir: inRoot(),
    entryPoints: ENTRY_POINTS.map((name) => `web/${name}.ts`),
    outdir: "dist/esm",
    bundle: true,
    splitting: true,
    format: "esm",
    target: TARGET,
    alias: { wasm: "./build/wasm" },
    plugins: [embedWasm],
    // Emscripten asks only in order to find a file, and the WASM is embedded.
    define: { "import.meta.url": '""' },
    write: false,
  });
  // esbuild shares code between entry points only for ES modules, so CommonJS is made from those.
  for (const file of outputFiles) {
    writeFileSync(file.path, file.contents);
    const { code } = await esbuild.transform(file.text, {
      format: "cjs",
      platform: "node",
      target: TARGET,
    });
    writeFileSync(inRoot("dist", "cjs", path.basename(file.path)), `"use strict";\n${code}`);
  }
  writeNotices();
}
