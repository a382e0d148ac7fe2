// clang-tidy takes seconds a file, so a file that has passed is not read again until it changes.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { inRoot, run } from "./shell.js";
import { cache } from "./toolchain.js";

/**
 * The file and every one of ours that it includes.
 * @param {string} file
 * @param {Map<string, string>} texts
 */
function withIncludes(file, texts = new Map()) {
  if (texts.has(file) || !existsSync(file)) return texts;
  const text = readFileSync(file, "utf8");
  texts.set(file, text);
  for (const [, name = ""] of text.matchAll(/^#include "(.*)"/gm))
    for (const folder of [inRoot("src"), path.dirname(file)])
      withIncludes(path.join(folder, name), texts);
  return texts;
}

/**
 * @param {string[]} files
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 */
export function tidy(files, args, env) {
  const passed = path.join(cache, "tidy");
  mkdirSync(passed, { recursive: true });
  const jobs = files.flatMap((file) => {
    const texts = [
      readFileSync(inRoot(".clang-tidy")),
      ...withIncludes(path.resolve(inRoot(), file)).values(),
    ];
    const stamp = path.join(passed, createHash("sha256").update(texts.join("\0")).digest("hex"));
    return existsSync(stamp) ? [] : [file, stamp];
  });
  if (jobs.length === 0) return;
  const quoted = args.map((arg) => `'${arg}'`).join(" ");
  const parallel = ["-0", "-n2", "-P", String(os.availableParallelism())];
  run("xargs", [...parallel, "sh", "-c", `clang-tidy --quiet "$0" ${quoted} && touch "$1"`], {
    env,
    input: jobs.join("\0"),
    stdio: ["pipe", 2, 2],
  });
}
