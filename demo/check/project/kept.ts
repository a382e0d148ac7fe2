// What outlasts a reload of a project: its name and its edits. A page can't keep the files.

import { recall, remember } from "../../memory.js";

/** A file's text as the editor first had it, and as it is now. */
export interface Change {
  readonly before: string;
  readonly after: string;
}

/** By path. */
export type Edits = ReadonlyMap<string, Change>;

export interface Kept {
  readonly name: string;
  readonly edits: Edits;
}

type Stored = [id: string, name: string, edits: [string, Change][]][];

const stored: Stored = JSON.parse(recall("projects") ?? "[]");
const projects = new Map<string, Kept>(
  stored.map(([id, name, edits]) => [id, { name, edits: new Map(edits) }]),
);

/** By id. */
export const keptProjects = (): ReadonlyMap<string, Kept> => projects;

/** It takes the place of any other of its name that has no edits. */
export function keepProject(id: string, kept: Kept): void {
  for (const [other, { name, edits }] of projects)
    if (other !== id && name === kept.name && edits.size === 0) projects.delete(other);
  projects.set(id, kept);
  const all: Stored = Array.from(projects, ([id, { name, edits }]) => [id, name, [...edits]]);
  remember("projects", JSON.stringify(all));
}
