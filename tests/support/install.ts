import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { projectPath } from "./reference";

/** What tests/package/consumer/main.js prints. */
export const ANSWERS = [[2, 3], 1.5, 'VAR("é")', "größe", -4, 3, [7]];

export const tool = (name) => projectPath("node_modules", ".bin", name);

export function runIn(cwd, program, ...args) {
  try {
    return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** A new folder that has the package installed from its tarball, and a user's files. */
export function installPacked() {
  const folder = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
  cpSync(projectPath("build", "installed"), folder, { recursive: true, verbatimSymlinks: true });
  cpSync(projectPath("tests", "package", "consumer"), folder, { recursive: true });
  const tarball = readdirSync(folder).find((name) => name.endsWith(".tgz"));
  return { folder, tarball: path.join(folder, tarball) };
}
