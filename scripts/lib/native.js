import { inRoot, output, run, say } from "./shell.js";
import { nativeEnvironment } from "./toolchain.js";

export const nativeFolder = inRoot("build", "native");

/** @returns {NodeJS.ProcessEnv} An environment in which the native tools run. */
export function configureNative() {
  const env = nativeEnvironment();
  output("cmake", ["-S", ".", "-B", nativeFolder, "-G", "Ninja"], { env });
  return env;
}

/** Builds the core for this machine, under AddressSanitizer and UndefinedBehaviorSanitizer. */
export function buildNative() {
  const env = configureNative();
  say("compiling the core natively, with sanitizers");
  run("cmake", ["--build", nativeFolder], { env });
  return env;
}
