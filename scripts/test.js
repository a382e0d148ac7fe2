// Arguments go to Jest: npm test -- cast

import { buildSite } from "./lib/build.js";
import { findProgram, runPackage, say } from "./lib/shell.js";
import { findChromium } from "./lib/toolchain.js";

await buildSite();
const firefox = process.env.FIREFOX ?? findProgram("firefox-esr") ?? findProgram("firefox");
const browsers = [
  { project: "browser", name: "chromium", variable: "CHROMIUM", found: findChromium() },
  { project: "firefox", name: "firefox", variable: "FIREFOX", found: firefox },
];
for (const { variable, found } of browsers) if (found) process.env[variable] = found;
// CI must not pass by skipping them.
const skipped = browsers.filter(({ found }) => !found && !process.env.CI);
runPackage("jest", [
  ...process.argv.slice(2),
  ...skipped.flatMap(({ project }) => ["--ignoreProjects", project]),
]);
for (const { project, name, variable } of skipped)
  say(`the ${project} tests were skipped: put ${name} on the PATH, or set ${variable}`);
