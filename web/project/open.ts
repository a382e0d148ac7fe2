// Settles what to run, from the caller's arguments and the project's own settings.

import { letEventsRun, readSignal } from "../base/abort.js";
import { readArray, readOptions, readString, readText } from "../base/arguments.js";
import { type Focus, Workspace } from "../wasm/workspace.js";
import { Headers } from "./data/headers.js";
import { findEntries } from "./entries.js";
import { DiskFolder } from "./folders/disk.js";
import { defaultSitePackages, huggingFaceCache } from "./folders/environment.js";
import { type Folder, onceLoaded } from "./folders/folder.js";
import { openFolder } from "./folders/open.js";
import { smallTextOf } from "./folders/text.js";
import { Programs } from "./programs.js";
import { readOwnSettings } from "./settings/pyproject.js";
import { ForeignNotebook } from "./source/notebook.js";
import type { ProjectResult } from "./types.js";
import { readWeights } from "./weights.js";

export interface Project {
  readonly programs: Programs;
  readonly sitePackages: readonly Programs[];
  /** The Hugging Face cache, for a project on disk. */
  readonly hubCache: Programs | undefined;
  readonly headers: Headers;
  readonly entries: readonly string[];
  readonly args: readonly string[];
  /** The header of the weights that the caller gave, as Python. */
  readonly weights: string | undefined;
  readonly workspace: Workspace<ProjectResult["files"][number]>;
  /** For an editor. Its files are named from the root. */
  readonly focus?: Focus;
  /** Lets other work run, and throws once the caller has aborted. */
  pause(): Promise<void>;
  isCancelled(): boolean;
}

/** What is left out comes from the project's own settings, or from its surroundings. */
export interface Choices {
  paths?: readonly string[];
  args?: readonly string[];
  sitePackages?: readonly Folder[];
  weights?: unknown;
  signal?: AbortSignal;
}

function readList<T>(value: unknown, what: string, read: (item: unknown, what: string) => T) {
  if (value === undefined) return undefined;
  return Array.from(readArray(value, what), (item) => read(item, `Each of ${what}`));
}

export async function openProject(source: unknown, options: unknown): Promise<Project> {
  const given = readOptions(options, ["entries", "args", "sitePackages", "weights", "signal"]);
  const signal = readSignal(given.signal);
  const paths = readList(given.entries, "entries", readString);
  const args = readList(given.args, "args", readText);
  const folder = openFolder(source, "The project");
  const sitePackages = readList(given.sitePackages, "sitePackages", openFolder);
  return projectIn(folder, { paths, args, sitePackages, weights: given.weights, signal });
}

export async function projectIn(folder: Folder, choices: Choices): Promise<Project> {
  const { paths, args, weights, signal } = choices;
  const sitePackages =
    choices.sitePackages ?? (folder instanceof DiskFolder ? defaultSitePackages(folder) : []);
  const hubCache = folder instanceof DiskFolder ? huggingFaceCache() : undefined;

  const pause = async () => {
    await letEventsRun();
    if (signal?.aborted) throw signal.reason;
  };
  const own = readOwnSettings(
    await onceLoaded([folder], () => smallTextOf(folder, "pyproject.toml") ?? ""),
  );
  const found = await onceLoaded([folder], () =>
    findEntries(folder, paths ?? own.entries ?? ["."], own.exclude ?? []),
  );
  const programs = new Programs(folder);
  const entries = await onceLoaded([folder], async () => {
    const names: string[] = [];
    for (const { name, isNamed } of found) {
      await pause();
      if (!(programs.read(name) instanceof ForeignNotebook) || isNamed) names.push(name);
    }
    return names;
  });
  return {
    programs,
    sitePackages: sitePackages.map((each) => new Programs(each)),
    hubCache: hubCache && new Programs(hubCache),
    headers: new Headers(pause),
    entries,
    args: args ?? own.args ?? [],
    weights: weights === undefined ? undefined : await readWeights(weights, entries, signal),
    workspace: new Workspace(),
    pause,
    // A signal can't change while the core runs.
    isCancelled: () => false,
  };
}
