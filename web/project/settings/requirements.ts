// Which versions of its libraries a project asks for.

import { parse } from "smol-toml";
import { isRecord } from "../../base/arguments.js";
import { type Folder, within } from "../folders/folder.js";
import { smallTextOf } from "../folders/text.js";
import { allowsOnlyBelow, onlyVersionOf } from "./versions.js";

export interface Requirement {
  readonly name: string;
  readonly constraint: string;
  /** It holds only for some platforms or Pythons, so it is one of several choices. */
  readonly hasMarker: boolean;
}

const REQUIREMENT =
  /^(?:[\w-]+::)?([a-z][\w.-]*)\s*(?:\[[^\]]*\]\s*)?(?:\(\s*)?([<>=~!\d][^;#]*)?(;.*|#.*)?$/i;

function canonical(name: string): string {
  return name
    .toLowerCase()
    .replace(/[-_.]+/g, "-")
    .replace(/^(tensorflow|pytorch)-(gpu|cpu|macos|intel)$/, "$1")
    .replace(/^pytorch$/, "torch");
}

/** As pip or conda writes one. Any other line gives nothing. */
function inLine(line: string): Requirement[] {
  const [, name, constraint = "", rest = ""] =
    REQUIREMENT.exec(line.replace(/\s(--|\\).*/, "").trim()) ?? [];
  return name ? [{ name, constraint, hasMarker: rest.startsWith(";") }] : [];
}

/** Lines may also be the items of a YAML list, or the value of a key in setup.cfg. */
const inLines = (text: string): Requirement[] =>
  text
    .split(/[\r\n]+/)
    .flatMap((line) => inLine(line.replace(/^\s*(- +["']?|install_requires\s*=)/, "")));

const inStrings = (python: string): Requirement[] =>
  [...python.matchAll(/#.*|"([^"\n]*)"|'([^'\n]*)'/g)].flatMap(([, double, single]) =>
    inLine(double ?? single ?? ""),
  );

/** As Poetry and Pipenv write them: a constraint or a table for each name, or a list of choices. */
const inTable = (table: unknown): Requirement[] =>
  Object.entries(isRecord(table) ? table : {}).flatMap(([name, wanted]) =>
    [wanted].flat().map((each) => {
      const constraint = isRecord(each) ? each.version : each;
      return {
        name,
        constraint: typeof constraint === "string" ? constraint : "",
        hasMarker: Array.isArray(wanted),
      };
    }),
  );

function inToml(text: string): Requirement[] {
  let document: unknown;
  try {
    document = parse(text);
  } catch {
    return [];
  }
  const at = (...keys: string[]) =>
    keys.reduce((table, key) => (isRecord(table) ? table[key] : undefined), document);
  const groups = [at("project", "optional-dependencies"), at("dependency-groups")];
  return [
    ...[at("project", "dependencies"), ...groups.filter(isRecord).flatMap(Object.values)]
      .flat()
      .flatMap((line) => (typeof line === "string" ? inLine(line) : [])),
    ...inTable(at("tool", "poetry", "dependencies")),
    ...inTable(at("packages")),
  ];
}

const READERS: [RegExp, (text: string) => Requirement[]][] = [
  [/^(requirements.*\.txt|setup\.cfg|environment\.ya?ml)$/, inLines],
  [/^setup\.py$/, inStrings],
  [/^(pyproject\.toml|Pipfile)$/, inToml],
];

export function requirementsIn(project: Folder, folder: string): Requirement[] {
  const namesIn = (inner: string) => [...(project.list(within(folder, inner))?.keys() ?? [])];
  const names = [...namesIn(""), ...namesIn("requirements").map((name) => `requirements/${name}`)];
  return names.flatMap((name) => {
    const read = READERS.find(([pattern]) => pattern.test(name))?.[1];
    return read?.(smallTextOf(project, within(folder, name)) ?? "") ?? [];
  });
}

const requirementsOf = (distribution: string, all: readonly Requirement[]): Requirement[] =>
  all.filter(({ name }) => canonical(name) === canonical(distribution));

export function isPinnedBelow(
  requirements: readonly Requirement[],
  distribution: string,
  version: string,
): boolean {
  const own = requirementsOf(distribution, requirements);
  const isBelow = ({ constraint }: Requirement) => allowsOnlyBelow(constraint, version);
  const choices = own.filter(({ hasMarker }) => hasMarker);
  return (
    own.some((each) => !each.hasMarker && isBelow(each)) ||
    (choices.length > 0 && choices.every(isBelow))
  );
}

/** The one version that the requirements allow, if there is only one. */
export function pinnedVersion(
  requirements: readonly Requirement[],
  distribution: string,
): string | undefined {
  const versions = requirementsOf(distribution, requirements).flatMap(
    ({ constraint, hasMarker }) => {
      const version = onlyVersionOf(constraint);
      // A range narrows nothing beside an exact pin, unless it is another platform's choice.
      return version || hasMarker ? [version] : [];
    },
  );
  return new Set(versions).size === 1 ? versions[0] : undefined;
}
