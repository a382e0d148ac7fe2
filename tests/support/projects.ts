// Small projects, each written as its files. tests/reference/projects/README.md gives the format.

import { readdirSync } from "node:fs";
import { formatSpec } from "tensorspec";
import { projectPath, referenceBytes } from "./reference";

const MARK = / {2}# ((?:error|warning|note): [a-z-]+|[a-z]+\d*\[.*\])$/;

function parse(text) {
  const [head, ...parts] = text.split(/^--- (.*)\n/m);
  const [title, ...lines] = head.trim().split("\n");
  const setting = (name) =>
    lines
      .find((line) => line.startsWith(`${name}: `))
      ?.split(" ")
      .slice(1);
  const files = {};
  for (let i = 0; i < parts.length; i += 2) files[parts[i]] = parts[i + 1];
  return { title, files, entries: setting("run") ?? ["main.py"], args: setting("args") ?? [] };
}

export const projectCases = () =>
  readdirSync(projectPath("tests/reference/projects"))
    .filter((name) => name.endsWith(".txt"))
    .flatMap((name) => referenceBytes(`projects/${name}`).toString().split(/^### /m).slice(1))
    .map(parse);

/** As in "main.py:3 float32[2]". */
export const marksIn = (files) =>
  Object.entries(files)
    .flatMap(([file, text]) =>
      text.split("\n").flatMap((line, index) => {
        const mark = MARK.exec(line)?.[1];
        return mark ? mark.split(" | ").map((each) => `${file}:${index + 1} ${each}`) : [];
      }),
    )
    .sort();

/** What the marks would be, by the checker: each finding, and the types of the lines that have one. */
export function marksFrom(result, marks) {
  const at = ({ span }) => `${span.file}:${span.line} `;
  const hasType = (value) => marks.some((mark) => mark.startsWith(at(value)) && mark.endsWith("]"));
  const found = result.files.flatMap(({ values, diagnostics, notes }) => [
    ...values.filter(hasType).map((value) => at(value) + formatSpec(value)),
    ...diagnostics.map((each) => `${at(each)}${each.severity}: ${each.code}`),
    ...notes.map((note) => `${at(note)}note: ${note.code}`),
  ]);
  return [...new Set(found)].sort();
}
