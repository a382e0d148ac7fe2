import { readdirSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { ANSWERS, installPacked, runIn, tool } from "../support/install";
import { projectPath } from "../support/reference";

let folder;
let tarball;
const node = (...args) => runIn(folder, process.execPath, ...args);

beforeAll(() => {
  ({ folder, tarball } = installPacked());
});
afterAll(() => rmSync(folder, { recursive: true }));

test("installs nothing else, and works in Node", () => {
  expect(
    readdirSync(path.join(folder, "node_modules")).filter((name) => !name.startsWith(".")),
  ).toEqual(["tensorspec"]);
  expect(JSON.parse(node("main.js"))).toEqual(ANSWERS);
});

test("the ES module and CommonJS copies know each other's errors and dtypes", () => {
  expect(JSON.parse(node("both.cjs"))).toEqual([true, true, true]);
});

test.each(["node", require.resolve("jest-environment-jsdom")])(
  "works in a user's Jest: %#",
  (environment) => {
    const result = JSON.parse(
      node(tool("jest"), "--json", "--env", environment, "--testMatch", "**/in-jest.cjs"),
    );
    expect(result.numPassedTests).toBe(1);
  },
);

test("is clean under publint and arethetypeswrong", () => {
  expect(node(tool("publint"), "--strict", tarball)).toMatch(/All good/);
  expect(node(tool("attw"), tarball)).toMatch(/No problems found/);
});

test("has exact types", () => {
  symlinkSync(
    projectPath("node_modules", "onnxruntime-common"),
    path.join(folder, "node_modules", "onnxruntime-common"),
  );
  expect(
    node(tool("tsc"), "--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "types.ts"),
  ).toBe("");
});

test("the root entry point is under 80 kB, and holds nothing of the others", () => {
  const stdin = { contents: 'export * from "tensorspec"', resolveDir: folder };
  const [{ text }] = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  }).outputFiles;
  expect(gzipSync(text).length).toBeLessThan(80_000);
  expect(text).not.toMatch(/TFT_|listFunctions|data_offsets/);
});

test("says so where WebAssembly cannot be compiled", () => {
  const script =
    'try { require("tensorspec").parseShape("2") } catch (error) { console.log(error.code) }';
  expect(node("--no-expose-wasm", "-e", script).trim()).toBe("unsupported-environment");
});
