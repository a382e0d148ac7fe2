import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string[]} parts */
export const inRoot = (...parts) => path.join(root, ...parts);

/**
 * Progress goes to standard error, because `npm pack --json` runs the build and owns the output.
 * @param {string} message
 */
export function say(message) {
  console.error(`tensorspec: ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  say(message);
  process.exit(1);
}

/**
 * Runs a program to its end, and stops the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: root, stdio: ["inherit", 2, 2], ...options });
  if (result.status !== 0) {
    stop(`${path.basename(program)} ${args[0] ?? ""} failed. ${result.error?.message ?? ""}`);
  }
  return String(result.stdout ?? "");
}

/**
 * Like `run`, but gives what the program printed.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function output(program, args, options = {}) {
  return run(program, args, { stdio: ["ignore", "pipe", 2], ...options });
}

/**
 * The command line of a program that an npm package provides.
 * @param {string} name
 * @param {string[]} args
 * @returns {[string, ...string[]]}
 */
export function packageCommand(name, args) {
  return [process.execPath, inRoot("node_modules", ".bin", name), ...args];
}

/**
 * @param {string} name
 * @param {string[]} args
 */
export function runPackage(name, args) {
  const [node, ...rest] = packageCommand(name, args);
  run(node, rest, { stdio: "inherit" });
}

/**
 * @param {string} name
 * @returns {string | undefined} Its full path, if it is on the PATH.
 */
export function findProgram(name) {
  const candidates = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((dir) => path.join(dir, name));
  return candidates.find((file) => {
    try {
      accessSync(file, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}
