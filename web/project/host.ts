// Answers the core's questions. It sees the project, its installed packages and the models in the
// Hugging Face cache, and nothing else.

import { TensorSpecError } from "../base/error.js";
import type { Host } from "../wasm/workspace.js";
import { foldersAbove } from "./folders/folder.js";
import { smallTextOf } from "./folders/text.js";
import type { Project } from "./open.js";
import type { Programs } from "./programs.js";
import { parseSettings } from "./settings/parse.js";
import {
  isPinnedBelow,
  pinnedVersion,
  type Requirement,
  requirementsIn,
} from "./settings/requirements.js";

/** As src/check/libraries/transformers/_hub.py knows it. */
const HUB_CACHE = "/hugging-face";

const withSlash = (path: string): string => (path.endsWith("/") ? path : `${path}/`);

export class ProjectHost implements Host {
  readonly parse = parseSettings;
  readonly root: string;
  /** Made-up paths, so that an environment inside the root is never taken for the project's own. */
  readonly sitePackages: readonly string[];
  /** The project's files that the core asked for and could not have. */
  readonly failures = new Map<string, TensorSpecError>();
  private readonly mounts: readonly (readonly [string, Programs])[];
  private readonly requirements = new Map<string, Requirement[]>();
  private entry = "";

  constructor(private readonly project: Project) {
    const installed = project.sitePackages.map((each, i) => [`/site-packages-${i}`, each] as const);
    this.root = project.programs.folder.path;
    this.sitePackages = installed.map(([path]) => path);
    this.mounts = [...installed, [this.root, project.programs]];
  }

  /** Gives the path of the entry that is to run next. */
  enter(entry: string): string {
    this.entry = entry;
    return this.pathOf(entry);
  }

  pathOf(name: string): string {
    return withSlash(this.root) + name;
  }

  entryAt(path: string): string {
    return path.slice(withSlash(this.root).length);
  }

  namesIn(folder: string): string[] | undefined {
    const found = this.locate(folder);
    const items = found?.programs.folder.list(found.name);
    return (
      items && Array.from(items, ([name, { isFolder }]) => (isFolder ? `${name}/` : name)).sort()
    );
  }

  sourceOf(path: string): string | undefined {
    const found = this.locate(path);
    const program = found?.programs.read(found.name);
    if (!(program instanceof TensorSpecError)) return program?.code;
    if (found?.programs === this.project.programs) this.failures.set(found.name, program);
    return undefined;
  }

  textOf(path: string): string | undefined {
    const found = this.locate(path);
    return found && smallTextOf(found.programs.folder, found.name);
  }

  headerOf(path: string, question: string): string | undefined {
    if (question === "weights") return this.project.weights;
    const found = this.locate(path);
    return (
      found &&
      this.project.headers.answer(path, question, () => found.programs.folder.open(found.name))
    );
  }

  isPinnedBelow(distribution: string, version: string): boolean {
    return isPinnedBelow(this.requirementsOfEntry(), distribution, version);
  }

  pinnedVersion(distribution: string): string | undefined {
    return pinnedVersion(this.requirementsOfEntry(), distribution);
  }

  isCancelled(): boolean {
    return this.project.isCancelled();
  }

  /** A repository of several programs may have requirements beside each. */
  private requirementsOfEntry(): Requirement[] {
    return foldersAbove(this.entry).flatMap((folder) => {
      const found =
        this.requirements.get(folder) ?? requirementsIn(this.project.programs.folder, folder);
      this.requirements.set(folder, found);
      return found;
    });
  }

  private locate(path: string): { programs: Programs; name: string } | undefined {
    const { hubCache } = this.project;
    if (hubCache && path.startsWith(`${HUB_CACHE}/models--`))
      return { programs: hubCache, name: path.slice(HUB_CACHE.length + 1) };
    const [root, programs] =
      this.mounts.find(([each]) => withSlash(path).startsWith(withSlash(each))) ?? [];
    if (!root || !programs) return undefined;
    return { programs, name: withSlash(path).slice(withSlash(root).length, -1) };
  }
}
