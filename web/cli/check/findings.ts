// What was found in all the projects, with files named as the user would name them.

import type { Diagnostic, Span } from "tensorspec/check";
import type { ProjectResult, WeightsFit } from "tensorspec/project";
import { complain } from "../terminal.js";
import type { Target } from "./targets.js";

export type CheckedFile = ProjectResult["files"][number];

/** As in "model.py:9:16", or "train.ipynb:cell 3:2:1". */
export const addressOf = ({ file, cell, line, column }: Span): string =>
  `${file}:${cell === undefined ? "" : `cell ${cell}:`}${line}:${column}`;

/** A copy in which every `file` is the user's name for it. */
export function relabelled<T>(value: T, target: Target): T {
  const labels = new Map<string, string>();
  const labelOf = (file: string) =>
    labels.get(file) ?? labels.set(file, target.labelOf(file)).get(file);
  return JSON.parse(JSON.stringify(value, (key, each) => (key === "file" ? labelOf(each) : each)));
}

const isRefusal = ({ code }: Diagnostic): boolean =>
  code === "invalid-file" || code === "unreadable-source";

const keyOf = ({ file, cell }: Pick<Span, "file" | "cell">): string => `${cell}:${file}`;

export class Findings {
  readonly files: CheckedFile[] = [];
  weights: WeightsFit | undefined;
  private readonly texts = new Map<string, string>();

  /** `refusals` counts the paths and files that could not be read, and have been reported. */
  constructor(public refusals: number) {}

  get diagnostics(): Diagnostic[] {
    return this.files.flatMap(({ diagnostics }) => diagnostics);
  }

  add({ files, sources, weights }: ProjectResult, target: Target): void {
    if (weights) this.weights = relabelled(weights, target);
    for (const each of files) {
      const refusal = each.diagnostics.find(isRefusal);
      if (refusal) {
        // Its message starts with the file's name.
        complain(target.labelOf(each.file) + refusal.message.slice(each.file.length));
        this.refusals++;
      } else this.files.push(relabelled(each, target));
    }
    for (const { file, cell, text } of sources)
      this.texts.set(keyOf({ file: target.labelOf(file), cell }), text);
  }

  /** The text that a span counts in. */
  textAround(span: Span): string | undefined {
    return this.texts.get(keyOf(span));
  }
}
