// Turns web/ into JavaScript and types, in build/web. Checking the types is left to the linters.

import { rmSync } from "node:fs";
import { runInParallel } from "./parallel.js";
import { inRoot, packageCommand, say } from "./shell.js";

export const compiled = {
  modules: inRoot("build", "web"),
  types: inRoot("build", "types"),
  command: inRoot("build", "cli"),
};

export async function compileWrapper() {
  say("compiling the TypeScript");
  for (const folder of Object.values(compiled)) rmSync(folder, { recursive: true, force: true });
  const emit = ["--noCheck", "--noEmit", "false", "--sourceMap", "--inlineSources"];
  await runInParallel(
    [
      ["-p", "web", "--outDir", compiled.modules, "--declarationDir", compiled.types],
      ["-p", "web/cli", "--outDir", compiled.command],
    ].map((args) => ({ command: packageCommand("tsc", [...args, ...emit]) })),
  );
}
