// The steps of a build. Each is imported late, because it needs the npm packages.

import { writeFileSync } from "node:fs";
import { installPackages } from "./packages.js";
import { inRoot } from "./shell.js";
import { filesIn, whenStale } from "./stamps.js";

/** @param {string} file */
const isLibraryFile = (file) => /^src\/check\/.*\.(pyi?|txt|toml)$/.test(file);

/** @param {string[]} names */
const scripts = (...names) => names.map((name) => `scripts/lib/${name}.js`);

async function buildLibrary() {
  installPackages();
  const files = filesIn("src/check/libraries").filter((file) => /\.(py|txt)$/.test(file));
  const inputs = [...files, ...scripts("library", "lzma")];
  await whenStale({ name: "library", inputs, product: "build/library" }, async () =>
    (await import("./library.js")).packLibrary(files),
  );
}

/** From a fresh clone to a package that can be imported. */
export async function buildPackage() {
  await buildLibrary();

  const cpp = filesIn("src").filter((file) => !isLibraryFile(file));
  const isDraft = Boolean(process.env.TENSORSPEC_DRAFT);
  // As a file, the choice is an input like any other.
  writeFileSync(inRoot("build", "is-draft"), String(isDraft));
  const core = [
    ...cpp,
    "CMakeLists.txt",
    "build/is-draft",
    ...scripts("wasm", "toolchain", "lzma"),
  ];
  await whenStale({ name: "wasm", inputs: core, product: "web/tables.generated.ts" }, async () =>
    (await import("./wasm.js")).buildWasm(core, isDraft),
  );

  const types = filesIn("build/wasm").filter((file) => file.endsWith(".d.ts"));
  const wrapper = ["web", ...types, "tsconfig.base.json", "package.json", ...scripts("wrapper")];
  await whenStale({ name: "web", inputs: wrapper, product: "build/web" }, async () =>
    (await import("./wrapper.js")).compileWrapper(),
  );

  const parts = [...wrapper, "build/wasm", "build/library", ...scripts("bundle", "notices")];
  await whenStale({ name: "dist", inputs: parts, product: "dist" }, async () =>
    (await import("./bundle.js")).bundlePackage(),
  );
}

/** The playground, as static files in build/site. */
export async function buildSite() {
  await buildPackage();
  const inputs = ["demo", "web/cli/shared", "dist/esm", "package.json", ...scripts("site")];
  await whenStale({ name: "site", inputs, product: "build/site" }, async () =>
    (await import("./site.js")).bundleSite(),
  );
}

/** The VS Code extension, as build/tensorspec.vsix. */
export async function buildExtension() {
  await buildPackage();
  const inputs = ["web", "demo", "dist/esm", "package.json", ...scripts("extension", "notices")];
  const product = "build/tensorspec.vsix";
  await whenStale({ name: "extension", inputs, product }, async () =>
    (await import("./extension.js")).packExtension(inRoot(product)),
  );
}
