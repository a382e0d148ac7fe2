// With --package, as when npm installs from git, the playground is left out.

import { buildPackage, buildSite } from "./lib/build.js";

await (process.argv.includes("--package") ? buildPackage() : buildSite());
