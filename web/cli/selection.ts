// Which of a checkpoint's tensors a command takes, and under what names.

import type { Call, Option } from "./command.js";
import { Refusal } from "./refusal.js";

export const FILTER_OPTIONS: Record<string, Option> = {
  include: {
    value: "PATTERN",
    mayRepeat: true,
    help: "Take only these tensors, as in encoder or '*.weight'",
  },
  exclude: { value: "PATTERN", mayRepeat: true, help: "Leave these tensors out" },
};

export const RENAME_OPTION: Record<string, Option> = {
  rename: {
    value: "OLD=NEW",
    mayRepeat: true,
    help: "Replace OLD in each name. With ^OLD, only at the start",
  },
};

/** One option's value. A name that it suits marks it as used. */
class Rule {
  isUsed = false;

  constructor(
    readonly written: string,
    private readonly pattern: RegExp,
    private readonly replacement = "",
  ) {}

  suits(name: string): boolean {
    const isMatch = this.pattern.test(name);
    this.isUsed ||= isMatch;
    return isMatch;
  }

  applyTo(name: string): string {
    return this.suits(name) ? name.replace(this.pattern, () => this.replacement) : name;
  }
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A pattern covers a whole name, or its leading parts. */
function filterOf(option: string, text: string): Rule {
  const body = text.split(/\*+/).map(escaped).join(".*");
  return new Rule(`--${option} ${text}`, new RegExp(`^${body}(?:$|[./]|(?<=[./]))`, "s"));
}

function renamingOf(text: string): Rule {
  const [, anchor = "", old, replacement] = /^(\^?)([^=]*)=(.*)$/s.exec(text) ?? [];
  if (old === undefined || anchor + old === "")
    throw new Refusal(`--rename takes OLD=NEW, such as module.= or ^=model., not "${text}".`);
  return new Rule(`--rename ${text}`, new RegExp(anchor + escaped(old)), replacement);
}

export class Selection {
  private readonly includes: Rule[];
  private readonly excludes: Rule[];
  private readonly renamings: Rule[];

  constructor({ include = [], exclude = [], rename = [] }: Call["lists"]) {
    this.includes = include.map((text) => filterOf("include", text));
    this.excludes = exclude.map((text) => filterOf("exclude", text));
    this.renamings = rename.map(renamingOf);
  }

  get filters(): boolean {
    return this.includes.length + this.excludes.length > 0;
  }

  renamed(name: string): string {
    return this.renamings.reduce((each, rule) => rule.applyTo(each), name);
  }

  /** For a tensor that goes by any of these names. */
  takes(names: readonly string[]): boolean {
    const suiting = (rules: Rule[]) =>
      rules.filter((rule) => names.some((name) => rule.suits(name))).length;
    const isIncluded = this.includes.length === 0 || suiting(this.includes) > 0;
    return suiting(this.excludes) === 0 && isIncluded;
  }

  /** A misspelt pattern would otherwise pass unseen. */
  requireAllUsed(): void {
    const unused = [...this.includes, ...this.excludes, ...this.renamings].find(
      (rule) => !rule.isUsed,
    );
    if (unused)
      throw new Refusal(
        `${unused.written} matches no tensor. tensorspec inspect lists their names.`,
      );
  }
}
