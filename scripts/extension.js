import { buildExtension } from "./lib/build.js";
import { say } from "./lib/shell.js";

await buildExtension();
say("the extension is build/tensorspec.vsix");
