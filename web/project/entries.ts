// Which files are run as scripts.

import ignore, { type Ignore } from "ignore";
import { TensorSpecError } from "../base/error.js";
import { baseOf, type Folder, foldersAbove, parentOf, within } from "./folders/folder.js";
import { smallTextOf } from "./folders/text.js";

export interface Entry {
  readonly name: string;
  /** Otherwise it was found in a folder. */
  readonly isNamed: boolean;
}

/** A .gitignore, or the settings' `exclude`. */
interface Rules {
  readonly folder: string;
  readonly patterns: Ignore;
}

export const PYTHON_FILE = /\.(py|ipynb)$/i;
const NEVER_THE_PROJECTS = /^(\..*|__pycache__|__MACOSX|node_modules|(site|dist)-packages)$/;
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

const rulesOf = (folder: string, patterns: string | readonly string[]): Rules => ({
  folder,
  patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns),
});

const verdictOf = ({ folder, patterns }: Rules, name: string) =>
  patterns.test(folder ? name.slice(folder.length + 1) : name);

/** As in git, the last rules that speak of a name decide. A folder's name ends with "/". */
const isIgnored = (rules: readonly Rules[], name: string): boolean =>
  rules.map((each) => verdictOf(each, name)).findLast((it) => it.ignored || it.unignored)
    ?.ignored ?? false;

/** Rules that ignore a folder would ignore all that is in it, though it was asked for. */
const stillHolding = (rules: readonly Rules[], folder: string): Rules[] =>
  rules.filter((each) => each.folder === folder || !verdictOf(each, `${folder}/`).ignored);

function gitignoreIn(project: Folder, folder: string): Rules[] {
  const text = project.list(folder)?.has(".gitignore")
    ? smallTextOf(project, within(folder, ".gitignore"))
    : undefined;
  return text ? [rulesOf(folder, text)] : [];
}

/** Links are not followed: what they lead to is either met under its own name, or outside. */
function scriptsIn(project: Folder, folder: string, above: Rules[], exclude: Rules[]): string[] {
  const rules = [...stillHolding(above, folder), ...gitignoreIn(project, folder)];
  const items = [...(project.list(folder) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
  return items.flatMap(([base, { isFolder, isLink }]) => {
    if (isLink || NEVER_THE_PROJECTS.test(base) || !(isFolder || PYTHON_FILE.test(base))) return [];
    const name = within(folder, base);
    if (isIgnored([...rules, ...exclude], isFolder ? `${name}/` : name)) return [];
    // A folder that can't be listed is kept, so that it is reported.
    if (!isFolder || !project.list(name)) return [name];
    const isEnvironment = ENVIRONMENT_MARKS.some((mark) => project.list(name)?.has(mark));
    return isEnvironment ? [] : scriptsIn(project, name, rules, exclude);
  });
}

export function findEntries(
  project: Folder,
  paths: readonly string[],
  exclude: readonly string[],
): Entry[] {
  const entries = new Map<string, Entry>();
  for (const path of paths) {
    const name = project.nameFor(path);
    if (name === undefined)
      throw new TensorSpecError("invalid-argument", `The entry ${path} lies outside the project.`);
    if (project.list(name)) {
      const above = foldersAbove(name).flatMap((folder) => gitignoreIn(project, folder));
      const excluded = stillHolding([rulesOf("", exclude)], name);
      for (const script of scriptsIn(project, name, above, excluded))
        if (!entries.has(script)) entries.set(script, { name: script, isNamed: false });
    } else if (project.list(parentOf(name))?.has(baseOf(name))) {
      entries.set(name, { name, isNamed: true });
    } else {
      const problem = `The entry ${path} is not a file or a folder of the project.`;
      throw new TensorSpecError("unreadable-source", problem);
    }
  }
  return [...entries.values()];
}
