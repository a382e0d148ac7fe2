import os from "node:os";
import { installPackages } from "./packages.js";
import { inRoot, output, run, say } from "./shell.js";
import { nativeEnvironment } from "./toolchain.js";

/**
 * Builds the core for this machine, under AddressSanitizer and UndefinedBehaviorSanitizer.
 * @param {{ guided?: boolean }} [options] `guided` adds the counters that steer libFuzzer's search.
 */
export async function buildNative({ guided = false } = {}) {
  installPackages();
  const env = nativeEnvironment();
  const folder = inRoot("build", guided ? "guided" : "native");
  say("compiling the core natively, with sanitizers");
  output("cmake", ["-S", ".", "-B", folder, "-G", "Ninja", `-DGUIDED_FUZZING=${guided}`], { env });
  run("cmake", ["--build", folder, "--parallel", String(os.availableParallelism())], { env });
  return { folder, env };
}
