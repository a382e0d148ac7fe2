import type { Diagnostic, Fix } from "../check/types.js";
import { openProject, type Project } from "./open.js";
import type { Programs } from "./programs.js";
import { runProject } from "./run.js";
import { Program } from "./source/program.js";
import type { ProjectFixes, ProjectOptions, ProjectResult, ProjectSource } from "./types.js";

type Decline = (fixes: readonly Fix[], reason: string) => void;

function groupedBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const diagnosticsOf = ({ files }: ProjectResult): Diagnostic[] =>
  files.flatMap(({ diagnostics }) => diagnostics);

/** Several errors may ask for the same edit. Where edits differ and touch, neither is known to be right. */
function withoutConflicts(fixes: readonly Fix[], decline: Decline): Fix[] {
  const distinct = new Map(fixes.map((fix) => [JSON.stringify([fix.span, fix.text]), fix]));
  const byText = groupedBy([...distinct.values()], ({ span }) => `${span.cell}:${span.file}`);
  return [...byText.values()].flatMap((group) => {
    const runs: Fix[][] = [];
    let end = -1;
    for (const fix of group.sort((a, b) => a.span.start - b.span.start)) {
      if (fix.span.start > end) runs.push([]);
      runs.at(-1)?.push(fix);
      end = Math.max(end, fix.span.end);
    }
    decline(runs.filter((run) => run.length > 1).flat(), "It overlaps another fix.");
    return runs.filter((run) => run.length === 1).flat();
  });
}

/** Undefined if the file can't hold these fixes. */
function editOf(program: Program, fixes: Fix[]): ProjectFixes["edits"][number] | undefined {
  // A form feed stands for a prompt that was skipped, which the fix has copied.
  if (fixes.some(({ text }) => text.includes("\f"))) return undefined;
  const after = program.edited(
    fixes.map(({ span, text }) => {
      const ending = /\r\n?|\n/.exec(program.textOf(span.cell))?.[0] ?? "\n";
      return { ...span, text: text.replace(/\r?\n/g, ending) };
    }),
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

function editsOf(programs: Programs, fixes: readonly Fix[]): ProjectFixes["edits"] {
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
async function harmlessAmong(
  fixes: readonly Fix[],
  project: Project,
  before: ProjectResult,
  decline: Decline,
): Promise<Fix[]> {
  const failing = new Set(failingScripts(before));
  let kept: Fix[] = [];
  const attempt = async (some: readonly Fix[]): Promise<void> => {
    const edits = editsOf(project.programs, [...kept, ...some]);
    const programs = project.programs.with(
      edits.map(({ file, after }) => new Program(file, after)),
    );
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

/**
 * Works out a project's files with the fixes of its diagnostics applied. It writes nothing. A file
 * keeps its encoding and its line endings, and a notebook the rest of its JSON. A fix is declined
 * if it overlaps another, or would give an error to a script that had none.
 *
 * @example
 * ```ts
 * const { edits } = await fixProject({ "a.py": "nn.Linear(5, 2)(torch.ones(8, 4))" });
 * edits[0].after; // "nn.Linear(4, 2)(torch.ones(8, 4))"
 * ```
 */
export async function fixProject(
  source: ProjectSource,
  options?: ProjectOptions,
): Promise<ProjectFixes> {
  const project = await openProject(source, options);
  const before = await runProject(project);
  const declined: ProjectFixes["declined"] = [];
  const decline: Decline = (fixes, reason) => {
    for (const fix of fixes) declined.push({ fix, reason });
  };
  const offered = diagnosticsOf(before).flatMap(({ fix }) => fix ?? []);
  const apart = withoutConflicts(offered, decline);
  const editable = new Set(editsOf(project.programs, apart).map(({ file }) => file));
  const isEditable = ({ span }: Fix) => editable.has(span.file ?? "");
  decline(
    apart.filter((fix) => !isEditable(fix)),
    "Saving it would change other parts of the file.",
  );
  const kept = await harmlessAmong(apart.filter(isEditable), project, before, decline);
  return { edits: editsOf(project.programs, kept), declined };
}
