// Packs the checker's Python and its lists of names, as a module that gives each file's text by its path.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inRoot } from "./shell.js";

/**
 * Users need not download one-line docstrings, comments, or four spaces for each indent.
 * @param {string} text
 */
const stripped = (text) => `\n${text}`.replace(/\n *(""".*"""|#.*)/g, "").replaceAll("    ", " ");

/** @param {string[]} files */
export function packLibrary(files) {
  const texts = files.map((file) => [
    path.posix.relative("src/check/libraries", file),
    stripped(readFileSync(inRoot(file), "utf8")),
  ]);
  mkdirSync(inRoot("build", "library"), { recursive: true });
  writeFileSync(
    inRoot("build", "library", "files.js"),
    `export default ${JSON.stringify(Object.fromEntries(texts))};\n`,
  );
}
