// The programs that the visitor has typed or pasted. Only an edit to a draft ever changes it.

import { recall, remember } from "../memory.js";
import { SOURCES } from "./examples.js";

export const OWN = "Your own";
const EDITED = "Your edit of an example";
const LINKED = "From a link";

function resemblesExample(source: string): boolean {
  const lines = source.split("\n").filter(Boolean);
  const isMostlyFrom = (example: string) => {
    const original = new Set(example.split("\n"));
    return lines.filter((line) => original.has(line)).length > lines.length / 2;
  };
  return [...SOURCES.values()].some(isMostlyFrom);
}

const exampleWith = (source: string): string | undefined =>
  [...SOURCES].find(([, text]) => text === source)?.[0];

export class Drafts {
  /** By title. */
  readonly texts = new Map<string, string>(JSON.parse(recall("drafts") ?? "[]"));
  /** The title of the draft that edits go to. With none, the next edit starts one. */
  private current: string | undefined;

  /** For a text that the menu or a link gives. Both methods give the title that it goes by. */
  opened(source: string): string {
    this.current = this.draftWith(source);
    const known = exampleWith(source) ?? this.current;
    if (known) return known;
    if (source === "" || !(this.texts.has(OWN) || resemblesExample(source)))
      return this.edited(source);
    // Back passes through many old texts, and the history keeps each, so they share one place.
    return this.keep(LINKED, source);
  }

  edited(source: string): string {
    // Undo may bring a draft back.
    const current = this.current ?? this.draftWith(source);
    const example = exampleWith(source);
    if (example) {
      if (current?.startsWith(EDITED)) this.keep(current, undefined);
      this.current = undefined;
      return example;
    }
    if (source === "") {
      // What comes next is another program.
      this.current = undefined;
      return this.freeTitle(OWN);
    }
    const kind = resemblesExample(source) ? EDITED : OWN;
    if (current && !current.startsWith(kind)) this.texts.delete(current);
    this.current = current?.startsWith(kind) ? current : this.freeTitle(kind);
    return this.keep(this.current, source);
  }

  private draftWith(source: string): string | undefined {
    return [...this.texts].find(([title, text]) => text === source && title !== LINKED)?.[0];
  }

  private freeTitle(kind: string): string {
    let title = kind;
    for (let number = 2; this.texts.has(title); number++) title = `${kind} (${number})`;
    return title;
  }

  private keep(title: string, source: string | undefined): string {
    if (source === undefined) this.texts.delete(title);
    else this.texts.set(title, source);
    remember("drafts", JSON.stringify([...this.texts]));
    return title;
  }
}
