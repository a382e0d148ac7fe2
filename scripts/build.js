import { buildPackage } from "./lib/build.js";

await buildPackage();
