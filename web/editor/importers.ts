// Which scripts may reach a file. It is told from their text, before anything runs, so it errs
// towards too many.

import { baseOf, parentOf } from "../project/folders/folder.js";
import type { Programs } from "../project/programs.js";
import type { Program } from "../project/source/program.js";

const IMPORT = /\b(?:from[ \t]+[^\s#]+[ \t]+)?import\b(?:[ \t]*\([^)]*|(?:\\\s+|.)*)/g;
const IMPORTS_BY_A_STRING = /\b(import_module|__import__)\b/;
const WORD = /[\p{ID_Continue}]+/gu;
const ANY = "*";

const wordsByProgram = new WeakMap<Program, ReadonlySet<string>>();

function importedWordsOf(program: Program): ReadonlySet<string> {
  let words = wordsByProgram.get(program);
  if (!words) {
    const { code } = program;
    words = new Set(IMPORTS_BY_A_STRING.test(code) ? ANY : code.match(IMPORT)?.join().match(WORD));
    wordsByProgram.set(program, words);
  }
  return words;
}

function moduleWordOf(file: string): string {
  const stem = baseOf(file).replace(/\.\w+$/, "");
  return stem === "__init__" ? baseOf(parentOf(file)) : stem;
}

/** The files, and each of `scripts` that may import one of them, directly or not. */
export function withImporters(
  files: readonly string[],
  scripts: readonly string[],
  programs: Programs,
): Set<string> {
  const found = new Set(files);
  const wordsOf = new Map(
    scripts.flatMap((name) => {
      const program = programs.get(name);
      return program ? [[name, importedWordsOf(program)] as const] : [];
    }),
  );
  for (const file of found) {
    const word = moduleWordOf(file);
    for (const [script, words] of wordsOf) if (words.has(word) || words.has(ANY)) found.add(script);
  }
  return found;
}
