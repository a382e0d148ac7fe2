// Packs the checker's Python and its lists of names, in parts that are unpacked when first used.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pack } from "./lzma.js";
import { inRoot } from "./shell.js";

// Libraries that are used together share a part, since each alone would pack badly. Every run reads
// the lists, so they go with the built-ins. The other libraries share the last part.
const PARTS = [/^(builtins|stdlib)\/|\.txt$/, /^torch\//, /^(keras|tensorflow)\//, /^/];

/** One that is all of a body has to stay. */
const DOCSTRING = /(?<=^|:)\n( *)"""(?:(?!""").)*"""(?=\n+\1\S)/gs;

/**
 * Users need not download docstrings, comments, blank lines, or four spaces for each indent.
 * @param {string} text
 */
const stripped = (text) =>
  `\n${text}`
    .replace(/\n *(#.*|(?=\n))/g, "")
    .replace(DOCSTRING, "")
    .replaceAll("    ", " ");

/** @param {{ name: string, text: string }[]} all */
function partsOf(all) {
  /** @param {string} name */
  const partOf = (name) => PARTS.findIndex((pattern) => pattern.test(name));
  return [...new Set(all.map(({ name }) => partOf(name)))].map((part) => {
    const own = all.filter(({ name }) => partOf(name) === part);
    return {
      paths: own.map(({ name }) => name),
      packed: pack(Buffer.from(own.map(({ text }) => `${text}\0`).join(""))),
    };
  });
}

/** @param {string[]} files */
export function packLibrary(files) {
  const all = files.map((file) => ({
    name: path.posix.relative("src/check/libraries", file),
    text: stripped(readFileSync(inRoot(file), "utf8")),
  }));
  // A source that stands alone has no installed packages, so it need not download their stand-ins.
  /** @param {{ name: string }} file */
  const isStandIn = ({ name }) => /^installed\/.*\.py$/.test(name);
  const modules = {
    files: all.filter((each) => !isStandIn(each)),
    "stand-ins": all.filter(isStandIn),
  };
  mkdirSync(inRoot("build", "library"), { recursive: true });
  for (const [name, own] of Object.entries(modules)) {
    const code = `export default ${JSON.stringify(partsOf(own))};\n`;
    writeFileSync(inRoot("build", "library", `${name}.js`), code);
  }
}
