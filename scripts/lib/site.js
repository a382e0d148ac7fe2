import { copyFileSync, rmSync } from "node:fs";
import path from "node:path";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import * as esbuild from "esbuild";
import { rollup } from "rollup";
import { inRoot, say } from "./shell.js";

// The oldest browsers with WASM SIMD, synchronous compilation, module workers and `Array.toSorted`.
const target = ["chrome115", "firefox115", "safari16.4"];

/** @type {import("rollup").Plugin} */
const compileAndMinify = {
  name: "compile-and-minify",
  resolveId: (name, importer) =>
    name.startsWith(".") && importer?.endsWith(".ts")
      ? path.resolve(path.dirname(importer), name.replace(/\.js$/, ".ts"))
      : null,
  transform: async (source, file) =>
    file.endsWith(".ts") ? (await esbuild.transform(source, { loader: "ts" })).code : null,
  renderChunk: async (code) =>
    (await esbuild.transform(code, { minify: true, format: "esm", target })).code,
};

export async function bundleSite() {
  say("bundling the playground");
  const folder = inRoot("build", "site");
  rmSync(folder, { recursive: true, force: true });
  // Rollup gives each view just the WASM modules that it calls; esbuild would load them all at once.
  const bundle = await rollup({
    input: {
      main: inRoot("demo", "main.ts"),
      "check-worker": inRoot("demo", "check", "worker.ts"),
      "project-worker": inRoot("demo", "check", "project", "worker.ts"),
      "weights-worker": inRoot("demo", "weights", "worker.ts"),
      "weights-saver": inRoot("demo", "weights", "save", "worker.ts"),
    },
    plugins: [compileAndMinify, nodeResolve()],
  });
  await bundle.write({ dir: folder });
  await esbuild.build({
    entryPoints: [inRoot("demo", "style.css")],
    outdir: folder,
    bundle: true,
    minify: true,
    target,
  });
  for (const name of ["index.html", "icon.svg"])
    copyFileSync(inRoot("demo", name), `${folder}/${name}`);
}
