// Sorts the paths on the command line into projects.

import { existsSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import path from "node:path";
import type { ProjectSource } from "tensorspec/project";
import { labelOf, readBytes, STANDARD_INPUT } from "../input.js";
import { about, Refusal, unlessRefused } from "../refusal.js";

export interface Target {
  readonly source: ProjectSource;
  /** Undefined for a whole project, whose own settings then say what to run. */
  readonly entries: string[] | undefined;
  /** What the user calls one of its files. */
  labelOf(file: string): string;
}

const ROOT_MARKS = ["pyproject.toml", "setup.py", ".git"];
// As a shell gives for <(git show HEAD:a.py).
const OPEN_DESCRIPTOR = /^\/(dev\/stdin|(dev|proc\/self)\/fd\/\d+)$/;

export const isStream = (operand: string): boolean =>
  operand === STANDARD_INPUT || OPEN_DESCRIPTOR.test(operand);

export const withSlashes = (name: string): string => name.split(path.sep).join("/");

/** The folder itself, and then each that holds it. */
function upFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upFrom(parent)];
}

function rootFor(folder: string): string {
  const folders = upFrom(folder);
  const has = (each: string, name: string) => existsSync(path.join(each, name));
  return (
    folders.find((each) => ROOT_MARKS.some((mark) => has(each, mark))) ??
    folders.find((each) => each === process.cwd()) ??
    folders.find((each) => !has(each, "__init__.py")) ??
    folder
  );
}

async function inStream(operand: string): Promise<Target> {
  const name = labelOf(STANDARD_INPUT);
  return {
    source: { [name]: await readBytes(operand) },
    entries: [name],
    labelOf: () => labelOf(operand),
  };
}

function onDisk(operand: string): Promise<Target> {
  return about(operand, async () => {
    const real = await realpath(operand);
    const stats = await stat(real);
    if (!stats.isDirectory() && !stats.isFile())
      throw new Refusal(`${operand} is not a plain file or a folder.`);
    const root = rootFor(stats.isDirectory() ? real : path.dirname(real));
    return {
      source: root,
      entries: real === root ? undefined : [withSlashes(path.relative(root, real))],
      labelOf: (file) => withSlashes(path.relative(".", path.join(root, file))),
    };
  });
}

/** A path that can't be read is reported, and left out. */
export async function targetsOf(
  operands: readonly string[],
): Promise<{ targets: Target[]; refusals: number }> {
  const byRoot = new Map<ProjectSource, Target>();
  let refusals = 0;
  for (const operand of new Set(operands)) {
    const target = await unlessRefused(isStream(operand) ? inStream(operand) : onDisk(operand));
    if (!target) refusals++;
    else {
      const earlier = byRoot.get(target.source);
      const entries = earlier && [earlier, target].flatMap((each) => each.entries ?? ".");
      byRoot.set(target.source, { ...target, entries: entries ?? target.entries });
    }
  }
  return { targets: [...byRoot.values()], refusals };
}
