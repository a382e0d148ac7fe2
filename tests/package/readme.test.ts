// Follows the README's own lines, as a newcomer does.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ANSWERS, runIn } from "../support/install";
import { blocks, filesOf, sessionIn } from "../support/manual";
import { projectPath } from "../support/reference";

const inReadme = (language) => blocks(language).filter(({ page }) => page === "README.md");
const [fromTarball, fromGit] = inReadme("sh");
const URL = pathToFileURL(projectPath()).href;

let folder;
beforeEach(() => {
  folder = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

/** Gives the folder that the lines end in. */
const follow = ({ code }, cwd) =>
  runIn(cwd, "env", `URL=${URL}`, "sh", "-ec", `${code}pwd`).trim().split("\n").at(-1);

function expectWorkingIn(cwd) {
  for (const [name, code] of Object.entries(filesOf("README.md")))
    writeFileSync(path.join(cwd, name), code);
  const sessions = inReadme("console").map(({ code }) => sessionIn(code));
  expect(sessions).toHaveLength(2);
  for (const { command, printed } of sessions) {
    const { stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: "utf8" });
    expect(stdout + stderr).toBe(printed);
  }
  // This uses every entry point.
  const consumer = path.join(cwd, "consumer");
  cpSync(projectPath("tests", "package", "consumer"), consumer, { recursive: true });
  writeFileSync(path.join(consumer, "package.json"), '{ "type": "module" }');
  expect(JSON.parse(runIn(consumer, process.execPath, "main.js"))).toEqual(ANSWERS);
}

// These build the last commit in a clone of their own, which needs npm's registry. So only CI runs them.
(process.env.CI ? describe : describe.skip)("the README's first lines work", () => {
  const patience = 1_800_000;

  test(
    "with a tarball from a clone",
    () => {
      runIn(folder, "git", "clone", URL, "clone");
      expectWorkingIn(follow(fromTarball, path.join(folder, "clone")));
    },
    patience,
  );

  test(
    "with a git URL",
    () => {
      const project = path.join(folder, "project");
      mkdirSync(project);
      expectWorkingIn(follow(fromGit, project));
    },
    patience,
  );
});

test("no page tells users to fetch the name from npm's registry", () => {
  const pattern = "npm (i|install) tensorspec|npx tensorspec";
  const pages = ["*.md", "demo", "web"];
  const found = spawnSync("git", ["grep", "-nE", pattern, "--", ...pages], { cwd: projectPath() });
  expect([found.status, String(found.stdout)]).toEqual([1, ""]);
});
