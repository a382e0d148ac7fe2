import type { MainModule } from "wasm/check.js";
import { checkerBinary, libraryFile, libraryPaths, type Parts } from "./check-files.js";
import { compile } from "./compile.js";
import { Core } from "./core.js";

export type SettingsFormat = "json" | "yaml" | "omegaconf" | "toml";

/**
 * The owner of a project's files, which alone decides what may be read. Paths are absolute, and
 * written with "/". An answer is undefined for what is absent, unreadable or out of bounds.
 */
export interface Host {
  /** A folder's name ends in "/". */
  namesIn(folder: string): string[] | undefined;
  /** The Python in a module or a notebook. */
  sourceOf(path: string): string | undefined;
  /** A file that the program opens. */
  textOf(path: string): string | undefined;
  /** Settings as one Python literal, which may use `inf`, `nan`, and `...` for any other value. */
  parse(format: SettingsFormat, text: string): string | undefined;
  /** What a data file's header says, as one Python literal. _project.pyi lists the questions. */
  headerOf(path: string, question: string): string | undefined;
  /** Whether the project's requirements allow only earlier versions of a distribution. */
  isPinnedBelow(distribution: string, version: string): boolean;
  /** The one version that they allow, if there is only one. */
  pinnedVersion(distribution: string): string | undefined;
  /** Nobody waits for the findings any longer, so a run may stop short. */
  isCancelled(): boolean;
}

export const listOf = (items: readonly string[]): string =>
  items.map((item) => `${item}\0`).join("");

type Answers = Record<string, (first: string, second: string) => string | Uint8Array | undefined>;

/** By the questions that src/bindings/host.cpp asks. */
function answersOf(host: () => Host | undefined, standIns: Parts): Answers {
  return {
    libraryFiles: () => libraryPaths(standIns).join("\n"),
    libraryFile: (path) => libraryFile(path, standIns),
    normalize: (name) => name.normalize("NFKC"),
    namesIn(folder) {
      const names = host()?.namesIn(folder);
      return names && listOf(names);
    },
    sourceOf: (path) => host()?.sourceOf(path),
    textOf: (path) => host()?.textOf(path),
    parse: (format, text) => host()?.parse(format as SettingsFormat, text),
    headerOf: (path, question) => host()?.headerOf(path, question),
    isPinnedBelow: (name, version) => (host()?.isPinnedBelow(name, version) ? "yes" : undefined),
    pinnedVersion: (name) => host()?.pinnedVersion(name),
    isCancelled: () => (host()?.isCancelled() ? "yes" : undefined),
  };
}

export function startChecker(
  host: () => Host | undefined = () => undefined,
  standIns: Parts = [],
): MainModule {
  const answers = answersOf(host, standIns);
  const module: MainModule = compile(checkerBinary, {
    ask_wrapper(question, first, second) {
      const answer = answers[question]?.(first, second);
      if (answer !== undefined) module.setAnswer(answer);
    },
  });
  return module;
}

/** The checker, for sources that stand alone. */
export const checkCore = /* @__PURE__ */ new Core(startChecker);
