// Runs a project's entries, and gathers what they find.

import { isObject } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import type { Span } from "../check/types.js";
import { unchecked } from "../check/unchecked.js";
import { onceLoaded } from "./folders/folder.js";
import { ProjectHost } from "./host.js";
import type { Project } from "./open.js";
import type { Programs } from "./programs.js";
import type { ProjectResult } from "./types.js";
import { takeVerdict } from "./weights.js";

type Files = ProjectResult["files"];

/** The entries, and then again those whose files have models that none of them calls. */
function* runsOf({ entries, workspace }: Project, host: ProjectHost) {
  yield* entries;
  for (let path = workspace.nextWithIdleModels(); path; path = workspace.nextWithIdleModels())
    yield host.entryAt(path);
}

function start({ workspace, args, focus }: Project, host: ProjectHost): void {
  workspace.open(host, { root: host.root, sitePackages: host.sitePackages, args });
  if (!focus) return;
  const { keepsToEntries, watched, fixed } = focus;
  workspace.focus({
    keepsToEntries,
    watched: watched && host.pathOf(watched),
    fixed: fixed && { ...fixed, file: host.pathOf(fixed.file) },
  });
}

/** `givenUp` gains each entry that exhausts the core's memory, and the rest start again without it. */
async function runEntries(project: Project, givenUp: Map<string, TensorSpecError>): Promise<Files> {
  const { workspace } = project;
  const host = new ProjectHost(project);
  start(project, host);
  for (const entry of runsOf(project, host)) {
    await project.pause();
    const path = host.enter(entry);
    if (givenUp.has(entry) || host.sourceOf(path) === undefined) continue;
    try {
      workspace.run(path);
    } catch (error) {
      if (!(error instanceof TensorSpecError) || error.code !== "limit-exceeded") throw error;
      const problem = `${entry} was not checked, since that needs more memory than is available.`;
      return runEntries(project, givenUp.set(entry, new TensorSpecError(error.code, problem)));
    }
  }
  await project.pause();
  const found = new Map(workspace.findings().map((each) => [each.file, each]));
  for (const [file, error] of [...host.failures, ...givenUp])
    found.set(file, { file, ...unchecked(error, file) });
  const order = new Set([...project.entries, ...found.keys()]);
  return [...order].flatMap((file) => found.get(file) ?? []);
}

/** Makes each span in a notebook count within its cell. */
function placeInCells(value: unknown, programs: Programs): void {
  if (!isObject(value)) return;
  if ("column" in value) {
    const span = value as unknown as Span;
    const program = programs.get(span.file ?? "");
    if (program?.isNotebook) Object.assign(span, program.inCell(span));
  } else for (const part of Object.values(value)) placeInCells(part, programs);
}

export async function runProject(project: Project): Promise<ProjectResult> {
  const { programs, sitePackages } = project;
  const folders = [programs, ...sitePackages].map(({ folder }) => folder);
  const givenUp = new Map<string, TensorSpecError>();
  const files = await onceLoaded([...folders, project.headers], () => runEntries(project, givenUp));
  const read = files.flatMap(({ file }) => programs.get(file) ?? []);
  if (read.some(({ isNotebook }) => isNotebook)) placeInCells(files, programs);
  const total = (key: "lines" | "typed") =>
    files.reduce((sum, { coverage }) => sum + coverage[key], 0);
  return {
    ok: files.every(({ ok }) => ok),
    complete: files.every(({ complete }) => complete),
    coverage: { lines: total("lines"), typed: total("typed") },
    files,
    ...(project.weights && { weights: takeVerdict(files, project.entries[0] ?? "") }),
    sources: read.flatMap(({ name, parts }) =>
      parts.map(({ offset, ...part }) => ({ file: name, ...part })),
    ),
  };
}
