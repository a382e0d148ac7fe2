// Which scripts may reach a file. It is told from their text, before anything runs, so it errs
// towards too many.

import type { Programs } from "../project/programs.js";
import type { Program } from "../project/source/program.js";

const IMPORT = /\b(?:from[ \t]+(\.*)([^\s#]*)[ \t]+)?import\b([ \t]*\([^)]*|(?:\\\s+|.)*)/g;
const DOTTED_NAME = /[\p{ID_Continue}.]+/gu;
const IMPORTS_BY_A_STRING = /\b(import_module|__import__)\b/;
const ANY = "*";

const importsByProgram = new WeakMap<Program, ReadonlySet<string>>();

/** `from a.b import c` may load "a", "a.b" and "a.b.c". A relative import counts from the root. */
function* modulesNamedIn({ name: file, code }: Program): Generator<string> {
  if (IMPORTS_BY_A_STRING.test(code)) yield ANY;
  for (const [, dots = "", from = "", names = ""] of code.matchAll(IMPORT)) {
    const base = dots ? file.split("/").slice(0, -dots.length) : [];
    if (dots && !from) yield base.join(".");
    for (const name of ["", ...(names.match(DOTTED_NAME) ?? [])]) {
      const parts = `${from}.${name}`.split(".").filter(Boolean);
      yield* parts.map((_, i) => [...base, ...parts.slice(0, i + 1)].join("."));
    }
  }
}

function importsOf(program: Program): ReadonlySet<string> {
  const imports = importsByProgram.get(program) ?? new Set(modulesNamedIn(program));
  importsByProgram.set(program, imports);
  return imports;
}

/** Any folder may be on the path, so a/b.py may be "a.b" or "b". */
function moduleNamesOf(file: string): string[] {
  const parts = file.replace(/(\/__init__)?\.\w+$/, "").split("/");
  return [ANY, ...parts.map((_, i) => parts.slice(i).join("."))];
}

/** The files, and each of `scripts` that may import one of them, directly or not. */
export function withImporters(
  files: readonly string[],
  scripts: readonly string[],
  programs: Programs,
): Set<string> {
  const others = new Map(scripts.map((name) => [name, programs.get(name)]));
  const found = new Set(files);
  for (const file of found) {
    const names = moduleNamesOf(file);
    for (const [script, program] of others) {
      if (!program || !names.some((name) => importsOf(program).has(name))) continue;
      found.add(script);
      others.delete(script);
    }
  }
  return found;
}
