// npm run bench [-- name …] runs the benchmarks that tests/bench/node.ts exports, or those named.

import { writeFileSync } from "node:fs";
import os from "node:os";
import { pathToFileURL } from "node:url";
import { buildPackage } from "./lib/build.js";
import { installPackages } from "./lib/packages.js";
import { serve } from "./lib/serve.js";
import { inRoot, say } from "./lib/shell.js";
import { findChromium } from "./lib/toolchain.js";

const folder = inRoot("build", "bench");
const names = process.argv.slice(2);

await buildPackage();
installPackages(inRoot("tests", "bench", "peers"));
const esbuild = await import("esbuild");
/** @type {import("esbuild").BuildOptions} */
const shared = {
  bundle: true,
  format: "esm",
  outdir: folder,
  nodePaths: [inRoot("tests/bench/peers/node_modules")],
  logLevel: "error",
};
await esbuild.build({
  ...shared,
  entryPoints: [inRoot("tests/bench/node.ts")],
  platform: "node",
  mainFields: ["module", "main"],
  external: ["tensorspec", "@tensorflow/*"],
});
await esbuild.build({
  ...shared,
  entryPoints: [inRoot("tests/bench/portable.ts")],
  external: ["node:*"],
});

/**
 * It also runs in the page, so it uses nothing from around it.
 * @param {{ url: string, names: string[] }} request
 */
async function runSuites({ url, names }) {
  /** @type {Record<string, () => unknown>} */
  const suites = await import(url);
  for (const [name, run] of Object.entries(suites))
    if (names.length === 0 || names.includes(name)) await run();
}

console.log(
  `# Node ${process.versions.node}, ${os.cpus()[0]?.model}. "2× JS" means twice as fast as JS.`,
);
await runSuites({ url: pathToFileURL(`${folder}/node.js`).href, names });

if (findChromium()) {
  writeFileSync(`${folder}/index.html`, '<!doctype html><link rel="icon" href="data:,">');
  // Isolation gives the page a fine clock.
  const server = await serve(folder, {
    headers: {
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    },
  });
  const browser = await (await import("./lib/chromium.js")).launchChromium(findChromium());
  console.log(`\n# Chromium ${browser.version()}`);
  const page = await browser.newPage();
  page.on("console", (message) => console.log(message.text()));
  await page.goto(server.url);
  await page.evaluate(runSuites, { url: "./portable.js", names });
  await browser.close();
  server.close();
} else {
  say("no Chromium was found, so only Node was measured");
}
