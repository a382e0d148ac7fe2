import { buildNative, nativeFolder } from "./lib/native.js";
import { run } from "./lib/shell.js";

run("ctest", ["--test-dir", nativeFolder, "--output-on-failure"], {
  env: buildNative(),
  stdio: "inherit",
});
