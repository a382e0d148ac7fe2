// Finds the compilers, and installs the missing ones into the user's cache folder.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { findProgram, run, say, stop } from "./shell.js";

// Pinned, because web/wasm/embind.ts follows this version's way of registering functions.
const EMSCRIPTEN = "4.0.9";
// From this version on, clang-tidy skips the system's headers, which were most of its work.
export const CLANG = "22";
// Pinned, because each version finds other errors.
const PYREFLY = "0.59.1";

export const cache =
  process.env.TENSORSPEC_CACHE ??
  path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache"), "tensorspec");

/** @typedef {NodeJS.ProcessEnv} Environment */

const findConda = () => ["micromamba", "mamba", "conda"].map(findProgram).find(Boolean);

/**
 * @param {string} name
 * @param {(prefix: string) => void} install
 */
function cached(name, install) {
  const prefix = path.join(cache, name);
  // Written last, so that an interrupted install starts afresh.
  const marker = path.join(prefix, ".installed");
  if (!existsSync(marker)) {
    say(`installing ${name} into ${cache}; this happens once`);
    rmSync(prefix, { recursive: true, force: true });
    mkdirSync(cache, { recursive: true });
    install(prefix);
    writeFileSync(marker, "");
  }
  return prefix;
}

/**
 * @param {string} name
 * @param {string[]} packages
 */
function condaPrefix(name, packages) {
  return cached(name, (prefix) => {
    const conda = findConda() ?? stop(`${name} needs micromamba, mamba or conda on the PATH.`);
    const channel = ["--override-channels", "--channel", "conda-forge"];
    run(conda, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages]);
  });
}

/**
 * @param {string[]} folders
 * @returns {Environment}
 */
function withPath(...folders) {
  return { ...process.env, PATH: [...folders, process.env.PATH].join(path.delimiter) };
}

/**
 * @param {string} program
 * @returns {string} Such as "4.0.9"; empty if the program is missing.
 */
function versionOf(program) {
  const { stdout } = spawnSync(program, ["--version"], { encoding: "utf8" });
  return /\d+\.\d+\.\d+/.exec(stdout ?? "")?.[0] ?? "";
}

/** @type {(a: string, b: string) => number} */
const compareVersions = (a, b) => a.localeCompare(b, "en", { numeric: true });

/** @returns {{ folders: string[], generator: string }} A recent CMake, and the build tool for it. */
function findCMake() {
  const isRecent = compareVersions(versionOf("cmake"), "3.24") >= 0;
  if (isRecent && findProgram("ninja")) return { folders: [], generator: "Ninja" };
  if (isRecent && findProgram("make")) return { folders: [], generator: "Unix Makefiles" };
  const prefix = condaPrefix("cmake-ninja", ["cmake", "ninja"]);
  return { folders: [path.join(prefix, "bin")], generator: "Ninja" };
}

/**
 * An environment with `emcmake` and `cmake` on its PATH. Use it for the WASM build only: it also
 * holds Emscripten's own Node, which is not the one that the package must be tested on.
 * @returns {Environment}
 */
export function emscriptenEnvironment() {
  const { folders, generator } = findCMake();
  /** @param {string[]} first */
  const withTools = (...first) => ({
    ...withPath(...first, ...folders),
    CMAKE_GENERATOR: generator,
  });
  const found = versionOf("emcc");
  if (found.startsWith("4.0.") && compareVersions(found, EMSCRIPTEN) <= 0) return withTools();

  const name = `emscripten-${EMSCRIPTEN}`;
  if (findConda() || existsSync(path.join(cache, name, ".installed"))) {
    const emscripten = condaPrefix(name, [`emscripten=${EMSCRIPTEN}`]);
    // The Binaryen that comes with it is too old for it to optimise with.
    const binaryen = condaPrefix("binaryen-121", ["binaryen=121"]);
    return { ...withTools(path.join(emscripten, "bin")), EM_BINARYEN_ROOT: binaryen };
  }

  const emsdk = cached(`emsdk-${EMSCRIPTEN}`, (prefix) => {
    run("git", ["clone", "--depth=1", "https://github.com/emscripten-core/emsdk.git", prefix]);
    for (const step of ["install", "activate"]) run(path.join(prefix, "emsdk"), [step, EMSCRIPTEN]);
  });
  return withTools(path.join(emsdk, "upstream", "emscripten"));
}

/**
 * An environment with Clang, its sanitizers and linters, GoogleTest and ruff.
 * @returns {Environment}
 */
export function nativeEnvironment() {
  const clang = ["clangxx", "clang-tools", "clang-format", "compiler-rt"].map(
    (name) => `${name}=${CLANG}`,
  );
  const prefix = condaPrefix(`clang-${CLANG}`, [...clang, "gtest", "cmake", "ninja", "ruff"]);
  return { ...withPath(path.join(prefix, "bin")), CXX: "clang++", CMAKE_PREFIX_PATH: prefix };
}

/** @returns {Environment} An environment with Pyrefly, which checks Python's types. */
export function pyreflyEnvironment() {
  return withPath(path.join(condaPrefix(`pyrefly-${PYREFLY}`, [`pyrefly=${PYREFLY}`]), "bin"));
}

/** @returns {string | undefined} The browser in $CHROMIUM, or a Chromium or Chrome on the PATH. */
export function findChromium() {
  return (
    process.env.CHROMIUM ??
    // The headless shell opens a page for a third of the work.
    ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
      .map(findProgram)
      .find(Boolean)
  );
}
