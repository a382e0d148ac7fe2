// Applies fixes to files, and tries them on the whole project.

import { groupedBy } from "../base/grouped-by.js";
import type { Diagnostic, Fix } from "../check/types.js";
import type { Project } from "./open.js";
import type { Programs } from "./programs.js";
import { runProject } from "./run.js";
import type { Program } from "./source/program.js";
import type { ProjectFixes, ProjectResult } from "./types.js";

export type Decline = (fixes: readonly Fix[], reason: string) => void;

export const diagnosticsOf = ({ files }: ProjectResult): Diagnostic[] =>
  files.flatMap(({ diagnostics }) => diagnostics);

export function inOwnLineEndings(program: Program, fix: Fix): Fix {
  const ending = /\r\n?|\n/.exec(program.textOf(fix.span.cell))?.[0] ?? "\n";
  return { ...fix, text: fix.text.replace(/\r?\n/g, ending) };
}

/** Undefined if the file can't hold these fixes. */
function editOf(program: Program, fixes: Fix[]): ProjectFixes["edits"][number] | undefined {
  // A form feed stands for a prompt that was skipped, which the fix has copied.
  if (fixes.some(({ text }) => text.includes("\f"))) return undefined;
  const after = program.edited(
    fixes.map((fix) => ({ ...fix.span, text: inOwnLineEndings(program, fix).text })),
  );
  if (after === undefined) return undefined;
  return {
    file: program.name,
    before: program.content,
    after,
    fixes: fixes.map((fix) => ({
      ...fix,
      replaced: program.textOf(fix.span.cell).slice(fix.span.start, fix.span.end),
    })),
  };
}

export function editsOf(programs: Programs, fixes: readonly Fix[]): ProjectFixes["edits"] {
  return [...groupedBy(fixes, ({ span }) => span.file ?? "")].flatMap(([file, own]) => {
    const program = programs.get(file);
    return (program && editOf(program, own)) ?? [];
  });
}

/** The files whose own code leads to an error. */
const failingScripts = (result: ProjectResult): (string | undefined)[] =>
  diagnosticsOf(result)
    .filter(({ severity }) => severity === "error")
    .map(({ span, calls }) => (calls?.[0] ?? span).file);

/** A fix is verified for one script, but may edit a module that others share. */
export async function harmlessAmong(
  fixes: readonly Fix[],
  project: Project,
  before: ProjectResult,
  decline: Decline,
): Promise<Fix[]> {
  const failing = new Set(failingScripts(before));
  let kept: Fix[] = [];
  const attempt = async (some: readonly Fix[]): Promise<void> => {
    const edits = editsOf(project.programs, [...kept, ...some]);
    const programs = project.programs.with(new Map(edits.map(({ file, after }) => [file, after])));
    const broken = failingScripts(await runProject({ ...project, programs })).find(
      (file) => !failing.has(file),
    );
    if (broken === undefined) kept = [...kept, ...some];
    else if (some.length === 1) decline(some, `With it, ${broken} would have an error.`);
    else {
      const half = Math.floor(some.length / 2);
      await attempt(some.slice(0, half));
      await attempt(some.slice(half));
    }
  };
  if (fixes.length > 0) await attempt(fixes);
  return kept;
}
