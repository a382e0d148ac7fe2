import { copyFileSync, rmSync } from "node:fs";
import * as esbuild from "esbuild";
import { TARGET } from "./bundle.js";
import { inRoot } from "./shell.js";

export async function bundleSite() {
  const outdir = inRoot("build", "site");
  rmSync(outdir, { recursive: true, force: true });
  await esbuild.build({
    absWorkingDir: inRoot("demo"),
    entryPoints: { main: "main.ts", worker: "weights/worker.ts", style: "style.css" },
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: TARGET,
  });
  for (const name of ["index.html", "icon.svg"])
    copyFileSync(inRoot("demo", name), `${outdir}/${name}`);
}
