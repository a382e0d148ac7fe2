import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { saveIn } from "./folders";
import { installPacked } from "./install";

/** The command as a user has it, from the installed tarball. Each test runs it in an empty folder. */
export function installedCommand() {
  let installed;
  let cwd;
  beforeAll(() => {
    installed = installPacked().folder;
  });
  beforeEach(() => {
    cwd = mkdtempSync(path.join(installed, "work-"));
  });
  afterAll(() => rmSync(installed, { recursive: true }));

  const program = () => path.join(installed, "node_modules", ".bin", "tensorspec");
  const start = (args, env = {}) =>
    spawn(program(), args, { cwd, env: { ...process.env, ...env } });

  async function finish(child, input = "") {
    child.stdin.on("error", () => {}).end(input);
    const [out, err, [status, signal]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { out, err, status, signal };
  }

  const run = (line, input) =>
    finish(start(typeof line === "string" ? line.split(" ") : line), input);

  return {
    start,
    finish,
    run,
    jsonOf: async (line) => JSON.parse((await run(line)).out),
    runInShell: (line) =>
      finish(
        spawn(line, {
          cwd,
          shell: true,
          env: { ...process.env, npm_config_offline: "true", GITHUB_WORKSPACE: cwd },
        }),
      ),
    pathOf: (name) => path.join(cwd, name),
    listing: () => readdirSync(cwd).sort(),
    save: (files) => saveIn(cwd, files),
  };
}

/** Exit code 2, with one line that has these words, and nothing else. */
export function expectRefusal({ out, err, status }, words) {
  expect({ out, status, err }).toEqual({
    out: "",
    status: 2,
    err: expect.stringMatching(/^tensorspec: .*\n$/),
  });
  expect(err).toContain(words);
}
