import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { installPackages } from "./packages.js";
import { inRoot } from "./shell.js";
import { buildWasm } from "./wasm.js";

/** @param {string[]} inputs Files and folders. */
function fingerprint(inputs) {
  const hash = createHash("sha256");
  /** @param {string} name */
  const add = (name) => {
    if (!statSync(inRoot(name)).isDirectory()) hash.update(name).update(readFileSync(inRoot(name)));
    else for (const child of readdirSync(inRoot(name)).sort()) add(`${name}/${child}`);
  };
  inputs.forEach(add);
  return hash.digest("hex");
}

/**
 * Runs a step unless its product is there and its inputs are as they last were.
 * @param {{ name: string, inputs: string[], product: string }} step
 * @param {() => Promise<void>} make
 */
async function whenStale({ name, inputs, product }, make) {
  const stamp = inRoot("build", `${name}.stamp`);
  const current = fingerprint(inputs);
  const last = existsSync(stamp) && readFileSync(stamp, "utf8");
  if (last === current && existsSync(inRoot(product))) return;
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, current);
}

/** From a fresh clone to a package that can be imported. */
export async function buildPackage() {
  installPackages();
  const core = ["src", "CMakeLists.txt", "scripts/lib/wasm.js"];
  await whenStale({ name: "wasm", inputs: core, product: "web/tables.generated.ts" }, buildWasm);
  const wrapper = [
    ...core,
    "web",
    "package.json",
    "scripts/lib/bundle.js",
    "scripts/lib/notices.js",
  ];
  // Imported late, because it needs the npm packages.
  await whenStale({ name: "dist", inputs: wrapper, product: "dist" }, async () =>
    (await import("./bundle.js")).bundlePackage(),
  );
}

/** The playground, as static files in build/site. */
export async function buildSite() {
  await buildPackage();
  await (await import("./site.js")).bundleSite();
}
