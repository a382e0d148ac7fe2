// npm run bench [-- name …] runs the benchmarks that tests/bench/node.ts exports, or those named.

import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import os from "node:os";
import { pathToFileURL } from "node:url";
import { buildPackage } from "./lib/build.js";
import { installPackages } from "./lib/packages.js";
import { serve } from "./lib/serve.js";
import { inRoot, run, say } from "./lib/shell.js";
import { findChromium } from "./lib/toolchain.js";

const folder = inRoot("build", "bench");
const peers = inRoot("tests", "bench", "peers");

await buildPackage();
installPackages(peers);
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
symlinkSync(`${peers}/node_modules`, `${folder}/node_modules`);
const esbuild = await import("esbuild");

/**
 * @param {string} source
 * @param {string} product
 * @param {import("esbuild").BuildOptions} options
 */
async function compile(source, product, options) {
  const outfile = `${folder}/${product}`;
  const entryPoints = [inRoot("tests", "bench", source)];
  const shared = { bundle: true, nodePaths: [`${peers}/node_modules`] };
  await esbuild.build({ ...shared, entryPoints, outfile, logLevel: "error", ...options });
  return pathToFileURL(outfile).href;
}

/**
 * It runs in other processes and in the page, so it uses nothing from around it.
 * @param {{ url: string, name: string }} request
 */
async function runSuite({ url, name }) {
  const module = await import(url);
  await (module.default ?? module)[name]();
}

/**
 * The suites of a file that were asked for.
 * @param {string} source
 */
async function suitesIn(source) {
  const entryPoints = [inRoot("tests", "bench", source)];
  const { metafile } = await esbuild.build({
    entryPoints,
    bundle: true,
    packages: "external",
    format: "esm",
    write: false,
    metafile: true,
  });
  const wanted = process.argv.slice(2);
  const names = Object.values(metafile.outputs).flatMap(({ exports }) => exports);
  return names.filter((name) => wanted.length === 0 || wanted.includes(name));
}

/**
 * Node loads every package itself, as for a user. Each suite has a process of its own.
 * @param {string} source
 * @param {"esm" | "cjs"} format
 */
async function runInNode(source, format) {
  const product = format === "esm" ? "node.mjs" : "node.cjs";
  const url = await compile(source, product, { format, platform: "node", packages: "external" });
  console.log(`\n# Node ${process.versions.node}, ${format === "esm" ? "ES modules" : "CommonJS"}`);
  for (const name of await suitesIn(source))
    run(process.execPath, ["-e", `(${runSuite})(${JSON.stringify({ url, name })})`], {
      stdio: "inherit",
    });
}

/** @param {string | undefined} chromium */
async function runInChromium(chromium) {
  await compile("portable.ts", "portable.js", { format: "esm", external: ["node:*"] });
  writeFileSync(`${folder}/index.html`, '<!doctype html><link rel="icon" href="data:,">');
  // Isolation gives the page a fine clock.
  const server = await serve(folder, {
    headers: {
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    },
  });
  const browser = await (await import("./lib/chromium.js")).launchChromium(chromium);
  console.log(`\n# Chromium ${browser.version()}`);
  for (const name of await suitesIn("portable.ts")) {
    const page = await browser.newPage();
    page.on("console", (message) => console.log(message.text()));
    await page.goto(server.url);
    await page.evaluate(runSuite, { url: "./portable.js", name });
    await page.close();
  }
  await browser.close();
  server.close();
}

console.log(`${os.cpus()[0]?.model}. "2× JS" means twice as fast as JS.`);
await runInNode("node.ts", "esm");
await runInNode("small-calls.ts", "cjs");
if (findChromium()) await runInChromium(findChromium());
else say("no Chromium was found, so only Node was measured");
