// Arguments go to Jest: npm test -- cast

import { buildSite } from "./lib/build.js";
import { runPackage, say } from "./lib/shell.js";
import { findChromium } from "./lib/toolchain.js";

await buildSite();
const chromium = findChromium();
// CI must not pass by skipping them.
const skipsBrowser = !chromium && !process.env.CI;
if (chromium) process.env.CHROMIUM = chromium;
runPackage("jest", [
  ...process.argv.slice(2),
  ...(skipsBrowser ? ["--ignoreProjects", "browser"] : []),
]);
if (skipsBrowser) say("the browser tests were skipped: put chromium on the PATH, or set CHROMIUM");
