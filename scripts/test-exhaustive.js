// The slow checks of cast: every recorded digest, then every float32 through each SIMD kernel.

import { spawn } from "node:child_process";
import os from "node:os";
import { buildPackage } from "./lib/build.js";
import { runPackage, say } from "./lib/shell.js";

await buildPackage();
process.env.EXHAUSTIVE = "1";
runPackage("jest", ["cast-values"]);

const { cmakeFolder, compileTarget } = await import("./lib/wasm.js");
compileTarget("exhaustive");
say("checking all 2^32 float32 inputs");
const shares = os.availableParallelism();
for (let share = 0; share < shares; share++) {
  const args = [`${cmakeFolder}/exhaustive.cjs`, String(share), String(shares)];
  spawn(process.execPath, args, { stdio: "inherit" }).on("exit", (status) => {
    if (status !== 0) process.exitCode = 1;
  });
}
