import { groupedBy } from "../base/grouped-by.js";
import type { Fix } from "../check/types.js";
import { type Decline, diagnosticsOf, editsOf, harmlessAmong } from "./edits.js";
import { openProject } from "./open.js";
import { runProject } from "./run.js";
import type { ProjectFixes, ProjectOptions, ProjectSource } from "./types.js";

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
