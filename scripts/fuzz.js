// npm run fuzz [-- seconds [parser …]]
//
// Each parser reads its examples and some mutants of them; then, if a time is given, libFuzzer goes
// on from those. Its own search is steered by addresses, so no seed would make it repeat.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import { buildPackage } from "./lib/build.js";
import { buildNative } from "./lib/native.js";
import { runInParallel } from "./lib/parallel.js";
import { inRoot, say } from "./lib/shell.js";

const MUTANTS = Number(process.env.RUNS ?? 20_000);
const SEED = Number(process.env.SEED ?? 1);

/** @param {string} name */
const reference = (name) =>
  JSON.parse(readFileSync(inRoot("tests", "reference", `${name}.json`), "utf8"));

/** @type {Record<string, () => string[]>} */
const EXAMPLES = {
  notation: () =>
    Object.values(reference("notation/spellings"))
      .flat()
      .flatMap((row) => row.text ?? []),
  error: () =>
    ["messages", "more"]
      .flatMap((name) => reference(`messages/${name}`).cases)
      .map((row) => row.message),
  program: () => [
    ...["realistic", "generated"]
      .flatMap((name) => reference(`programs/${name}`).cases)
      .map((row) => row.source),
    ...["torch", "numpy", "einops", "keras", "tensorflow"].flatMap((name) => {
      const { prelude, cases } = reference(`ops/${name}`);
      return cases.map((/** @type {{ source: string }} */ row) => `${prelude}\n${row.source}`);
    }),
    ...["torch", "everyday", "keras", "keras-everyday"].flatMap((name) =>
      readFileSync(inRoot("tests", "reference", "models", `${name}.txt`), "utf8").split(/^### .*/m),
    ),
    // The fuzzer's projects start each file with the same line as these do.
    ...readdirSync(inRoot("tests", "reference", "projects"))
      .filter((name) => name.endsWith(".txt"))
      .flatMap((name) =>
        readFileSync(inRoot("tests", "reference", "projects", name), "utf8").split(/^### .*/m),
      ),
  ],
  full_type: () => [
    'DATASET[FOR_EACH[PRODUCT, TENSOR[VAR("T")], VAR("T")], ENCODED[VAR("U"), LITERAL(-3)[ANY]]]',
    'type_id: TFT_NAMED args { type_id: 1003 i: 7 } args: { } s: "\\303\\251\\u00e9"',
  ],
};

const [seconds, ...chosen] = process.argv.slice(2);
const { folder, env } = await buildNative({ guided: seconds !== undefined });
// Imported late, because it needs the npm packages.
const { mutantsOf } = await import("./lib/mutants.js");
const settings = [
  seconds ? `-max_total_time=${seconds}` : "-runs=0",
  "-max_len=8000",
  "-timeout=60",
  "-verbosity=0",
  "-print_funcs=0",
  "-print_final_stats=1",
  `-artifact_prefix=${folder}/`,
];
const cores = os.availableParallelism();
for (const [parser, readExamples] of Object.entries(EXAMPLES)) {
  if (chosen.length > 0 && !chosen.includes(parser)) continue;
  const corpus = `${folder}/corpus/${parser}`;
  if (!seconds) rmSync(corpus, { recursive: true, force: true });
  const shares = Array.from({ length: cores }, (_, core) => `${corpus}/${core}`);
  for (const share of shares) mkdirSync(share, { recursive: true });
  const examples = readExamples();
  const texts = [...examples, ...mutantsOf(examples, MUTANTS, SEED)];
  for (const [index, text] of texts.entries())
    writeFileSync(`${shares[index % cores]}/seed-${index}`, text);
  say(`fuzzing the ${parser} parser`);
  const fuzzer = `${folder}/tests/fuzz_${parser}`;
  await runInParallel(
    shares.map((share) => ({ command: [fuzzer, ...settings, share] })),
    env,
  );
}
if (chosen.length === 0 || chosen.includes("pickle")) {
  await buildPackage();
  say("fuzzing the pickle reader");
  const { fuzzPickles } = await import("../tests/fuzz/pickle.js");
  const opened = await fuzzPickles({ mutants: MUTANTS, seed: SEED, seconds: Number(seconds) });
  say(`${opened} mutants were still files`);
}
