// Packs the checker's Python and its lists of names, as src/check/library_files.h describes.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as lzma from "lzma1";
import { inRoot } from "./shell.js";

/**
 * Users need not download one-line docstrings, comments, or four spaces for each indent.
 * @param {string} text
 */
const stripped = (text) => `\n${text}`.replace(/\n *(""".*"""|#.*)/g, "").replaceAll("    ", " ");

/** @param {string[]} files */
export function packLibrary(files) {
  const fields = files.flatMap((file) => [
    path.posix.relative("src/check", file),
    stripped(readFileSync(inRoot(file), "utf8")),
  ]);
  const archive = Buffer.from(fields.map((field) => `${field}\0`).join(""));
  mkdirSync(inRoot("build", "library"), { recursive: true });
  writeFileSync(inRoot("build", "library", "archive"), archive);
  writeFileSync(inRoot("build", "library", "archive.lzma"), lzma.compress(archive, 9));
}
