// clang-tidy takes seconds a file, so a file that has passed is not read again until it changes.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { runInParallel } from "./parallel.js";
import { inRoot, output, run, say } from "./shell.js";
import { CLANG, cache, emscriptenEnvironment } from "./toolchain.js";

const stamps = path.join(cache, "tidy");

/**
 * The file and every one of ours that it includes.
 * @param {string} file
 * @param {Map<string, string>} texts
 */
function withIncludes(file, texts = new Map()) {
  if (texts.has(file) || !existsSync(file)) return texts;
  const text = readFileSync(file, "utf8");
  texts.set(file, text);
  for (const [, name = ""] of text.matchAll(/^#include "(.*)"/gm))
    for (const folder of [inRoot("src"), path.dirname(file)])
      withIncludes(path.join(folder, name), texts);
  return texts;
}

/** @param {string} file */
function stampOf(file) {
  const settings = [".clang-tidy", "scripts/lib/tidy.js"].map((name) => readFileSync(inRoot(name)));
  const texts = [CLANG, ...settings, ...withIncludes(inRoot(file)).values()];
  return path.join(stamps, createHash("sha256").update(texts.join("\0")).digest("hex"));
}

/** @param {string} file */
const platformOf = (file) =>
  /^(src\/bindings|tests\/exhaustive)\//.test(file) ? "wasm" : "native";

const FLAGS = {
  native: () => ['-DLIBRARIES=""'],
  wasm() {
    const sysroot = `${output("em-config", ["CACHE"], { env: emscriptenEnvironment() }).trim()}/sysroot`;
    return [
      "--no-default-config",
      "--target=wasm32-unknown-emscripten",
      "-msimd128",
      `--sysroot=${sysroot}`,
      `-isystem${sysroot}/include/c++/v1`,
      `-isystem${sysroot}/include/compat`,
    ];
  },
};

/**
 * Precompiles the standard headers, and gives the flags to read a file with.
 * @param {keyof FLAGS} platform
 * @param {NodeJS.ProcessEnv} env
 */
function prepare(platform, env) {
  const flags = ["-std=c++23", "-Isrc", ...FLAGS[platform]()];
  const headers = inRoot("build", `tidy-${platform}.pch`);
  const precompile = [
    "-c",
    "-xc++-header",
    "-fpch-instantiate-templates",
    "src/base/precompiled.h",
  ];
  run("clang++", [...flags, ...precompile, "-o", headers], { env });
  return [...flags, "-include-pch", headers];
}

/**
 * Each file is read alone, though the build joins them, so none can lean on its neighbour's includes.
 * @param {string[]} files
 * @param {NodeJS.ProcessEnv} env
 */
export async function tidy(files, env) {
  const changed = files
    .map((file) => ({ file, stamp: stampOf(file) }))
    .filter(({ stamp }) => !existsSync(stamp));
  if (changed.length === 0) return;
  say(`running clang-tidy on ${changed.length} of ${files.length} files`);
  mkdirSync(stamps, { recursive: true });
  const flags = { native: prepare("native", env), wasm: prepare("wasm", env) };
  await runInParallel(
    changed.map(({ file, stamp }) => ({
      command: ["clang-tidy", "--quiet", file, "--", ...flags[platformOf(file)]],
      onPass: () => writeFileSync(stamp, ""),
    })),
    env,
  );
}
