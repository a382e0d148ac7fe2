// Formatters, type checkers and linters, over everything. With --fix, it only rewrites the layout.

import { buildPackage } from "./lib/build.js";
import { installPackages } from "./lib/packages.js";
import { runInParallel } from "./lib/parallel.js";
import { output, packageCommand, run, runPackage } from "./lib/shell.js";
import { tidy } from "./lib/tidy.js";
import { nativeEnvironment, pyreflyEnvironment } from "./lib/toolchain.js";

const fix = process.argv.includes("--fix");
// The type checker reads what the build generates.
await (fix ? installPackages() : buildPackage());
const env = nativeEnvironment();
const cpp = output("git", [
  "ls-files",
  "--cached",
  "--others",
  "--exclude-standard",
  "*.cpp",
  "*.cc",
  "*.h",
])
  .trim()
  .split("\n");

runPackage(
  "biome",
  fix ? ["check", "--write", "--linter-enabled=false"] : ["ci", "--error-on-warnings"],
);
run("clang-format", [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...cpp], { env });
run("ruff", ["format", ...(fix ? [] : ["--check"])], { env });

if (!fix) {
  run("ruff", ["check"], { env });
  run("pyrefly", ["check", "--config", "src/check/pyrefly.toml"], { env: pyreflyEnvironment() });
  const projects = ["web", "web/cli", "web/lsp", "web/extension", "demo", "scripts"];
  await runInParallel(projects.map((name) => ({ command: packageCommand("tsc", ["-p", name]) })));
  await tidy(
    cpp.filter((file) => file.endsWith(".cpp")),
    env,
  );
}
