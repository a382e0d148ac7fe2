// Saves a project's fixes, and says what was done.

import { access, constants, readFile, realpath, stat } from "node:fs/promises";
import type { Fix } from "tensorspec/check";
import { fixProject, type ProjectFixes, type ProjectOptions } from "tensorspec/project";
import { Refusal, reasonOf } from "../refusal.js";
import { writeSafely } from "../safe-write.js";
import { type Line, styled } from "../terminal.js";
import { addressOf, relabelled } from "./findings.js";
import type { Target } from "./targets.js";

type Edit = ProjectFixes["edits"][number];

const ANYONE_WRITES = 0o222;

async function save(label: string, { before, after }: Edit): Promise<void> {
  // Renaming onto a link would replace the link.
  const file = await realpath(label);
  const { nlink, mode } = await stat(file);
  if ((mode & ANYONE_WRITES) === 0) throw new Refusal("The file is read-only.");
  if (nlink > 1) throw new Refusal("The file has hard links, which saving it would break.");
  await access(file, constants.W_OK);
  if (!(await readFile(file)).equals(Buffer.from(before)))
    throw new Refusal("The file has changed since it was checked.");
  await writeSafely(file, [Buffer.from(after)], true);
}

function describeApplied({ span, description, replaced, text }: Edit["fixes"][number]): Line[] {
  const marked = (code: string, sign: string, colour: "red" | "green") =>
    code ? code.split(/\r\n?|\n/).map((line) => styled(colour, `  ${sign} ${line}`)) : [];
  return [
    [styled("green", "fixed: "), `${addressOf(span)}: ${description}`],
    ...marked(replaced, "-", "red"),
    ...marked(text, "+", "green"),
  ];
}

const describeDeclined = ({ span, description }: Fix, reason: string): Line[] => [
  [styled("yellow", "not fixed: "), `${addressOf(span)}: ${description}`],
  `  ${reason}`,
];

export async function fixTarget(target: Target, options: ProjectOptions): Promise<Line[]> {
  const { edits, declined } = await fixProject(target.source, options);
  const lines: Line[][] = [];
  for (const edit of edits) {
    const fixes = relabelled(edit.fixes, target);
    try {
      await save(target.labelOf(edit.file), edit);
      lines.push(fixes.flatMap(describeApplied));
    } catch (error) {
      const reason =
        error instanceof Refusal ? error.message : `It can't be saved: ${reasonOf(error)}`;
      lines.push(fixes.flatMap((fix) => describeDeclined(fix, reason)));
    }
  }
  for (const { fix, reason } of relabelled(declined, target))
    lines.push(describeDeclined(fix, reason));
  return lines.length > 0 ? [...lines.flat(), ""] : [];
}
