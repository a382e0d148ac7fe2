// Checks the programs that record.py wrote, against the installed packages' own source.
//
//     node compare.js FOLDER/transformers SITE_PACKAGES [NAME…]

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { checkProject } from "../../../dist/esm/project.js";

const [folder = "", sitePackages = "", ...wanted] = process.argv.slice(2);

/** The worst of what befell one program, and an example of it. */
async function verdictOn({ source, probes }) {
  const lines = probes.map(([code], i) => `probe${i} = ${code}\n`);
  const project = { "main.py": source + lines.join("") };
  const [result] = (await checkProject(project, { sitePackages: [sitePackages] })).files;
  const [finding] = result.diagnostics;
  if (finding) return ["false finding", `${finding.message} ${finding.help}`];
  const types = new Map(result.values.map((each) => [each.name, each]));
  let untyped;
  for (const [i, [code, dtype, shape]] of probes.entries()) {
    const got = types.get(`probe${i}`);
    const isWrongSize = (size, axis) => typeof size === "number" && size !== shape[axis];
    const isWrongShape = got?.shape && (got.shape.length !== shape.length || got.shape.some(isWrongSize));
    if (isWrongShape || (got?.dtype && got.dtype !== dtype))
      return ["wrong type", `${code} is ${dtype}[${shape}], not ${got.dtype}[${got.shape}]`];
    if (got?.dtype !== dtype || String(got.shape) !== String(shape)) untyped ??= code;
  }
  const why = result.notes.map(({ message, help }) => `${message} ${help ?? ""}`)[0] ?? "";
  if (untyped) return ["untyped", `${untyped}: ${why}`];
  return result.complete ? ["typed", ""] : ["typed, with a note", why];
}

const WORST_FIRST = ["false finding", "wrong type", "untyped", "typed, with a note", "typed"];
const counts = Object.fromEntries(WORST_FIRST.map((each) => [each, 0]));
const names = wanted.length > 0 ? wanted : readdirSync(folder).map((file) => path.parse(file).name);
for (const name of names) {
  const verdicts = [];
  for (const run of JSON.parse(readFileSync(path.join(folder, `${name}.json`), "utf8")))
    verdicts.push(await verdictOn(run));
  verdicts.sort(([a], [b]) => WORST_FIRST.indexOf(a) - WORST_FIRST.indexOf(b));
  const [verdict, example] = verdicts[0];
  counts[verdict]++;
  if (verdict !== "typed") console.log(`${name}: ${verdict}. ${example}`);
}
console.log(counts);
