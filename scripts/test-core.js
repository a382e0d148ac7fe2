import { buildNative } from "./lib/native.js";
import { run } from "./lib/shell.js";

const { folder, env } = await buildNative();
run("ctest", ["--test-dir", folder, "--output-on-failure"], { env, stdio: "inherit" });
