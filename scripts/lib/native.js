import os from "node:os";
import { buildLibrary } from "./build.js";
import { inRoot, output, run, say } from "./shell.js";
import { nativeEnvironment } from "./toolchain.js";

/**
 * Builds the core for this machine, under AddressSanitizer and UndefinedBehaviorSanitizer.
 * @param {{ guided?: boolean }} [options] `guided` adds the counters that steer libFuzzer's search.
 */
export async function buildNative({ guided = false } = {}) {
  await buildLibrary();
  const env = nativeEnvironment();
  const folder = inRoot("build", guided ? "guided" : "native");
  const settings = [
    `-DGUIDED_FUZZING=${guided}`,
    `-DLIBRARY_ARCHIVE=${inRoot("build", "library", "archive")}`,
  ];
  say("compiling the core natively, with sanitizers");
  output("cmake", ["-S", ".", "-B", folder, "-G", "Ninja", ...settings], { env });
  run("cmake", ["--build", folder, "--parallel", String(os.availableParallelism())], { env });
  return { folder, env };
}
