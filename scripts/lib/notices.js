import { readFileSync } from "node:fs";
import { inRoot } from "./shell.js";

/** @param {string} file */
const ofPackage = (file) => readFileSync(inRoot("node_modules", file), "utf8");

/** The licences of the libraries that the package carries inside it. */
export function notices() {
  return [
    "tensorspec includes parts of these libraries.",
    `acorn\n\n${ofPackage("acorn/LICENSE")}`,
    `@exodus/bytes\n\n${ofPackage("@exodus/bytes/LICENSE")}`,
    `ignore\n\n${ofPackage("ignore/LICENSE-MIT")}`,
    `image-meta\n\n${ofPackage("image-meta/LICENSE")}`,
    `jsonc-parser\n\n${ofPackage("jsonc-parser/LICENSE.md")}`,
    `leven\n\n${ofPackage("leven/license")}`,
    `papaparse\n\n${ofPackage("papaparse/LICENSE")}`,
    `smol-toml\n\n${ofPackage("smol-toml/LICENSE")}`,
    `vscode-languageserver, with its protocol, types, textdocument and jsonrpc\n\n${ofPackage("vscode-languageserver/License.txt")}`,
    `vscode-uri\n\n${ofPackage("vscode-uri/LICENSE.md")}`,
    `yaml\n\n${ofPackage("yaml/LICENSE")}`,
    "@bufbuild/protobuf\n\nCopyright Buf Technologies, Inc. Apache License 2.0, as in LICENSE, and:",
    /^(?:\/\/.*\n)+/.exec(ofPackage("@bufbuild/protobuf/dist/esm/wire/varint.js"))?.[0],
  ].join("\n\n");
}

/** The extension has all of those, and its own. */
export function extensionNotices() {
  return [
    notices(),
    `vscode-languageclient\n\n${ofPackage("vscode-languageclient/License.txt")}`,
    `minimatch\n\n${ofPackage("minimatch/LICENSE.md")}`,
    `semver\n\n${ofPackage("semver/LICENSE")}`,
    `devalue\n\n${ofPackage("devalue/LICENSE")}`,
    `d3-array\n\n${ofPackage("d3-array/LICENSE")}`,
  ].join("\n\n");
}
