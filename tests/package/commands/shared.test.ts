import { once } from "node:events";
import { readFileSync } from "node:fs";
import { writeSafetensors } from "tensorspec/files";
import { expectRefusal, installedCommand } from "../../support/command";
import { recordedFile, tensorOf } from "../../support/files";
import { projectPath } from "../../support/reference";

const { start, finish, run, save } = installedCommand();

const HOSTILE = "\x1b[2J\x9b\r\n\u202e\x07";
const CONTROLS = /(?!\n)[\p{Cc}\u202e]/u;

test.each(["check", "explain", "inspect", "diff", "convert"])("%s has help", async (name) => {
  const { out, status } = await run(`${name} --help`);
  expect([status, out.startsWith(`Usage: tensorspec ${name} `), out.includes("--json")]).toEqual([
    0,
    true,
    true,
  ]);
});

test("gives its version", async () => {
  const { version } = JSON.parse(readFileSync(projectPath("package.json"), "utf8"));
  expect((await run("--version")).out).toBe(`${version}\n`);
});

test.each([
  [[], "A command is needed"],
  ["constructor", 'no command "constructor"'],
  ["check", "Too few"],
  ["inspect a b", "Too many"],
  ["check a.py --tpyes", "no option --tpyes"],
  ["check a.py --strict=no", "takes no value"],
  ["check a.py", "a.py: no such file"],
  ["check .", "a folder with no Python file"],
  ["check -- a.py", "Too few"],
  ["check . --format xml", "text, json, github, sarif"],
  ["check . --format sarif --json", "either"],
  ["check . --min-coverage 101", "from 0 to 100"],
  ["check - --fix", "standard input"],
  ["check - --site-packages nowhere", "nowhere does not exist"],
  ["inspect nothing.gguf", "nothing.gguf does not exist"],
  ["diff a b --rtol", "needs a value"],
  ["diff a b --atol -1", "0 or more"],
  ["convert a b --dtype int8", "not int8"],
  ["convert a b.onnx --dtype half", "only safetensors"],
  ["convert a a/model-00001-of-00002.safetensors --dtype half --force", "misnamed as a shard"],
  ["convert a - --dtype half", "only to a file"],
  ["convert a b --dtype q4_0", "q4_0"],
  ["inspect http://me:secret@127.0.0.1/a", "http://127.0.0.1/a: A URL cannot hold"],
  [["explain", "ValueError: no"], "standard input"],
  ["convert a . --dtype half --force", "not a plain file"],
])("refuses %j", async (line, words) => expectRefusal(await run(line), words));

test("a closed pipe is no error", async () => {
  await save({ "a.py": "x = np.zeros(3)\n".repeat(5000) });
  const child = start(["check", "a.py", "--types"]);
  const errors = child.stderr.toArray();
  child.stdout.destroy();
  expect([(await once(child, "close"))[0], await errors]).toEqual([0, []]);
});

test.each([
  { isTerminal: false, NO_COLOR: "", colour: false, bar: false },
  { isTerminal: true, NO_COLOR: "", colour: true, bar: true },
  { isTerminal: true, NO_COLOR: "1", colour: false, bar: true },
])("colour and the bar: %j", async ({ isTerminal, NO_COLOR, colour, bar }) => {
  await save({ "terminal.cjs": `process.stdout.isTTY = process.stderr.isTTY = ${isTerminal};` });
  const env = { NO_COLOR, TERM: "xterm", NODE_OPTIONS: "--require ./terminal.cjs" };
  const { out, err } = await finish(
    start(["inspect", recordedFile("aligned.gguf"), "--stats"], env),
  );
  expect([out.includes("\x1b["), err.includes("%"), err.includes("\x1b")]).toEqual([
    colour,
    bar,
    false,
  ]);
});

test.each([
  "inspect a",
  "inspect a --json",
  "diff a b",
  "convert a c --dtype half",
  "check a.py",
  "check a.py --json",
  "check a.py --format github",
  "check a.py --format sarif",
])("%s sends no control codes from a file", async (line) => {
  await save({
    a: writeSafetensors({ [`evil${HOSTILE}`]: tensorOf([1e9]) }, { [HOSTILE]: HOSTILE }),
    b: writeSafetensors({}),
    "a.py": 'raise ValueError("evil\x1b[2J\x9b\u202e")',
  });
  const { out, err } = await run(line);
  expect(out + err).toContain("evil");
  expect(out + err).not.toMatch(CONTROLS);
});
