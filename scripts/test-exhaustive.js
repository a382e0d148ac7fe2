// The slow checks of cast: every recorded digest, then every float32 through each SIMD kernel.

import { spawn } from "node:child_process";
import os from "node:os";
import { buildPackage } from "./lib/build.js";
import { inRoot, run, runPackage, say } from "./lib/shell.js";
import { emscriptenEnvironment } from "./lib/toolchain.js";

await buildPackage();
process.env.EXHAUSTIVE = "1";
runPackage("jest", ["cast-values"]);

run("cmake", ["--build", inRoot("build", "wasm"), "--target", "exhaustive"], {
  env: emscriptenEnvironment(),
});
say("checking all 2^32 float32 inputs");
const shares = os.availableParallelism();
for (let share = 0; share < shares; share++) {
  const args = [inRoot("build", "wasm", "exhaustive.cjs"), String(share), String(shares)];
  spawn(process.execPath, args, { stdio: "inherit" }).on("exit", (status) => {
    if (status !== 0) process.exitCode = 1;
  });
}
