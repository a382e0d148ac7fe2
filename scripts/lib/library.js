// Packs the checker's Python and its lists of names, in parts that are unpacked when first used.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pack } from "./lzma.js";
import { inRoot } from "./shell.js";

// Smaller libraries share a part, since each alone would pack badly.
const LEAST_BYTES_OF_A_PART = 30_000;

/**
 * Users need not download one-line docstrings, comments, blank lines, or four spaces for each indent.
 * @param {string} text
 */
const stripped = (text) =>
  `\n${text}`.replace(/\n *(""".*"""|#.*|(?=\n))/g, "").replaceAll("    ", " ");

/** @param {string[]} files */
export function packLibrary(files) {
  const all = files.map((file) => ({
    name: path.posix.relative("src/check/libraries", file),
    text: stripped(readFileSync(inRoot(file), "utf8")),
  }));
  /** Every run reads the lists. @param {string} name */
  const folderOf = (name) => (name.endsWith(".txt") ? "builtins" : (name.split("/")[0] ?? ""));
  /** @param {string} folder */
  const bytesIn = (folder) =>
    all.reduce((sum, { name, text }) => sum + (folderOf(name) === folder ? text.length : 0), 0);
  /** @param {string} name */
  const partOf = (name) => (bytesIn(folderOf(name)) < LEAST_BYTES_OF_A_PART ? "" : folderOf(name));

  const parts = [...new Set(all.map(({ name }) => partOf(name)))].map((part) => {
    const own = all.filter(({ name }) => partOf(name) === part);
    return {
      paths: own.map(({ name }) => name),
      packed: pack(Buffer.from(own.map(({ text }) => `${text}\0`).join(""))),
    };
  });
  mkdirSync(inRoot("build", "library"), { recursive: true });
  writeFileSync(
    inRoot("build", "library", "files.js"),
    `export default ${JSON.stringify(parts)};\n`,
  );
}
