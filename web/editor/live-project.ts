import { letEventsRun } from "../base/abort.js";
import type { Fix, Span } from "../check/types.js";
import { Headers } from "../project/data/headers.js";
import { editsOf, harmlessAmong, inOwnLineEndings } from "../project/edits.js";
import { findEntries, PYTHON_FILE } from "../project/entries.js";
import { onceLoaded } from "../project/folders/folder.js";
import { type Project, projectIn } from "../project/open.js";
import { Programs } from "../project/programs.js";
import { runProject } from "../project/run.js";
import { Workspace } from "../wasm/workspace.js";
import { withImporters } from "./importers.js";
import { NO_FILES, type SavedFiles, savedFilesAt } from "./saved-files.js";
import type { EditorFiles, EditorState, LiveResult } from "./types.js";

export interface LiveOptions {
  /** The folder is no project, but only where an open file lies, so its own folders are not searched. */
  isLoose: boolean;
  /** From the root. If there are none, the project's environment is looked for. */
  sitePackages: readonly string[];
  /** A saved file has changed. This project is then stale, and should be closed. */
  onChange(): void;
}

// One for a check of everything, and one for the questions that come meanwhile.
const MOST_IDLE_WORKSPACES = 2;
const idleWorkspaces: Project["workspace"][] = [];

interface Job extends Project {
  /** Every Python file, since an entry may reach a file through one that is no entry. */
  readonly modules: readonly string[];
  /** The files that it is narrowed to. */
  readonly wanted?: ReadonlySet<string>;
}

/** Only the scripts that may reach these files. */
async function narrowed(job: Job, files: readonly string[]): Promise<Job> {
  const { entries, modules, programs } = job;
  const wanted = await onceLoaded([programs.folder], () =>
    withImporters(files, [...entries, ...modules], programs),
  );
  const focus = { keepsToEntries: true };
  return { ...job, entries: entries.filter((entry) => wanted.has(entry)), wanted, focus };
}

async function run(job: Job): Promise<LiveResult> {
  const { files, sources } = await runProject(job);
  return { files, sources, settled: [...(job.wanted ?? files.map(({ file }) => file))] };
}

/** A project as an editor has it. Saved files are read once, and the buffers lie over them. */
export class LiveProject {
  private readonly saved: SavedFiles;
  private readonly programs: Programs;
  private readonly headers = new Map<string, string | undefined>();
  private settings: Promise<Job> | undefined;

  /** `source` is a folder's path, if it is on disk. */
  constructor(
    source: string | EditorFiles | undefined,
    private readonly options: LiveOptions,
  ) {
    this.saved = savedFilesAt(source, options.onChange);
    this.programs = new Programs(this.saved.forCheck());
  }

  get hasSavedFiles(): boolean {
    return this.saved !== NO_FILES;
  }

  /** Checks all that bears on some files, or else everything. */
  check(state: EditorState, files?: readonly string[]): Promise<LiveResult> {
    return this.inState(state, async (project) =>
      run(files ? await narrowed(project, files) : project),
    );
  }

  /** As `check`, and records what each of the file's expressions is. */
  watch(state: EditorState, file: string): Promise<LiveResult> {
    return this.inState(state, async (project) =>
      run({ ...(await narrowed(project, [file])), focus: { keepsToEntries: true, watched: file } }),
    );
  }

  /** The fix for one finding, if a run shows that it cures, and it gives no other script an error. */
  fixFor(
    state: EditorState,
    { code, span }: { code: string; span: Span },
  ): Promise<{ fix: Fix; sources: LiveResult["sources"] } | undefined> {
    return this.inState(state, async (project) => {
      const { file = "", cell, start } = span;
      const line = project.programs.get(file)?.lineInCode(span) ?? 0;
      const focus = { keepsToEntries: true, fixed: { file, line } };
      const { files, sources } = await run({ ...(await narrowed(project, [file])), focus });
      const { diagnostics = [], notes = [] } = files.find((each) => each.file === file) ?? {};
      const fix = [...diagnostics, ...notes].find(
        (each) => each.code === code && each.span.cell === cell && each.span.start === start,
      )?.fix;
      const edited = fix && project.programs.get(fix.span.file ?? "");
      if (!edited || editsOf(project.programs, [fix]).length === 0) return undefined;
      const users = await narrowed(project, [edited.name]);
      const [kept] = await harmlessAmong([fix], users, await runProject(users), () => {});
      return kept && { fix: inOwnLineEndings(edited, kept), sources };
    });
  }

  close(): void {
    this.saved.close();
  }

  private async readSettings(): Promise<Job> {
    const folder = await this.saved.forSearch();
    const { isLoose, sitePackages } = this.options;
    const beside = [...(folder.list("") ?? [])]
      .filter(([name, { isFolder }]) => !isFolder && PYTHON_FILE.test(name))
      .map(([name]) => name);
    const project = await projectIn(folder, {
      paths: isLoose ? beside.sort() : undefined,
      sitePackages: this.saved.sitePackages(sitePackages),
    });
    const found = isLoose ? [] : await onceLoaded([folder], () => findEntries(folder, ["."], []));
    return { ...project, modules: found.map(({ name }) => name) };
  }

  private async inState<T>(
    { buffers, programs, isCancelled }: EditorState,
    work: (job: Job) => Promise<T>,
  ): Promise<T> {
    const pause = async () => {
      await letEventsRun();
      if (isCancelled()) throw new Error("A newer check has taken this one's place.");
    };
    this.settings ??= this.readSettings();
    const settings = await this.settings;
    await pause();
    const workspace = idleWorkspaces.pop() ?? new Workspace();
    try {
      return await work({
        ...settings,
        programs: this.programs.with(buffers, this.saved.forCheck()),
        entries: [...new Set([...settings.entries, ...programs])],
        headers: new Headers(pause, this.headers),
        workspace,
        focus: { keepsToEntries: false },
        pause,
        isCancelled,
      });
    } finally {
      if (idleWorkspaces.length < MOST_IDLE_WORKSPACES) idleWorkspaces.push(workspace);
    }
  }
}
