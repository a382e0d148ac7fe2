// Runs every example in the manual, the API reference included. In an example, a comment after an
// expression is its value, or "throws" and an error code.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { transformSync } from "esbuild";
import * as root from "tensorspec";
import * as checker from "tensorspec/check";
import * as files from "tensorspec/files";
import * as graph from "tensorspec/graph";
import * as ops from "tensorspec/ops";
import * as project from "tensorspec/project";
import * as quant from "tensorspec/quant";
import * as testing from "tensorspec/testing";
import { blocks } from "../support/manual";
import { checkpointPath } from "../support/quantized";
import { projectPath, reference, referenceBytes } from "../support/reference";
import { sendRange } from "../support/server";

// The file that the examples open, by name, `path` or `url`, or as a `blob`.
const folder = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
const given = {
  path: path.join(folder, "model.safetensors"),
  gptqFolder: checkpointPath("gptq-4bit"),
};
let server;

beforeAll(async () => {
  given.checkpoint = await files.openSafetensors(referenceBytes("quant/checkpoints.safetensors"));
  given.blob = files.writeSafetensors({
    bias: root.castTensor({ data: Float32Array.of(0.5, -2), shape: [2] }, "bfloat16"),
  });
  const bytes = Buffer.from(await given.blob.arrayBuffer());
  writeFileSync(given.path, bytes);
  server = http.createServer((request, response) => sendRange(request, response, bytes));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  given.url = `http://127.0.0.1:${server.address().port}/`;
});

afterAll(() => {
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

function run(code) {
  const body = code
    .replace('"model.safetensors"', "path")
    .replace(/^import (\{.*\}) from (".*");$/gm, "const $1 = require($2);")
    .replace(/^(.*); \/\/ throws (.*)$/gm, 'expect(() => $1).toRefuse("$2");')
    .replace(/^(.*); \/\/ (.*)$/gm, "expect($1).toEqual($2);");
  const scope = {
    ...root,
    ...ops,
    ...files,
    ...graph,
    ...quant,
    ...testing,
    ...checker,
    ...project,
    ...given,
    require,
    expect,
  };
  return new Function(
    ...Object.keys(scope),
    transformSync(`return (async () => {${body}})()`, { loader: "ts" }).code,
  )(...Object.values(scope));
}

test.each(blocks("ts"))("$page, example $index", async ({ code }) => {
  expect.hasAssertions();
  await run(code);
});

test.each(reference("quant/expected").files.flatMap(({ dequantized = [] }) => dequantized))(
  "the recipe for $layout gives what its makers' decoder does",
  async ({ from, sha256 }) => {
    const { code } = blocks("ts").find(({ code }) => code.includes(`"${from[0]}"`));
    const { data } = await run(`${code} return weight;`);
    expect(createHash("sha256").update(data).digest("hex")).toBe(sha256);
  },
);

test("the recipe for a large file leaves integers as they are", async () => {
  const { code } = blocks("ts").find(
    ({ page, code }) => page === "docs/files.md" && code.includes("streamSafetensors("),
  );
  const ids = "{ ids: { data: BigInt64Array.of(2049n, 4097n), shape: [2] } }";
  const recipe = code.replace("(path)", `(writeSafetensors(${ids}))`).replace(/^.*"bias".*$/m, "");
  expect((await run(`${recipe} return copy.read("ids");`)).data).toEqual(
    BigInt64Array.of(2049n, 4097n),
  );
});

// Those with a name are for the examples of the command line.
test.each(blocks("python").filter(({ file }) => !file))("$page, program $index", ({ code }) => {
  const reported = checker
    .check(code)
    .diagnostics.map(({ severity, message, help }) => `${severity}: ${message} ${help}`);
  const comments = code.replace(/\n# {2,}/g, " ");
  expect(reported).toEqual(
    Array.from(comments.matchAll(/^# ((?:error|warning): .*)$/gm), ([, text]) => text),
  );
});

test("the generated pages are up to date: npm run docs", () => {
  expect(
    execFileSync(process.execPath, [projectPath("scripts", "docs.js"), "--check"]).toString(),
  ).toBe("");
});
