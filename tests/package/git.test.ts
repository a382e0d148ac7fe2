import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ANSWERS, runIn } from "../support/install";
import { projectPath } from "../support/reference";

// npm builds the last commit from scratch, which takes minutes, so only CI does this.
(process.env.CI ? test : test.skip)(
  "installs from a git URL",
  () => {
    const folder = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
    try {
      writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
      runIn(folder, "npm", "install", `git+${pathToFileURL(projectPath())}`);
      cpSync(projectPath("tests", "package", "consumer"), folder, { recursive: true });
      expect(JSON.parse(runIn(folder, process.execPath, "main.js"))).toEqual(ANSWERS);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
  1_800_000,
);
