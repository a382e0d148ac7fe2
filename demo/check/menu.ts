// The menu of examples, which also leads back to the visitor's own code and projects.

import { fill, h } from "../dom.js";
import type { State } from "../link.js";
import { Drafts, OWN } from "./drafts.js";
import { EXAMPLES, SOURCES } from "./examples.js";
import { keptProjects } from "./project/kept.js";

const PROJECT = "project:";

export class Menu {
  readonly drafts = new Drafts();
  readonly element: HTMLSelectElement;
  private readonly own = h("optgroup", { label: "Yours" });

  constructor(onChoose: (state: State) => void) {
    const groups = Object.entries(EXAMPLES).map(([label, examples]) =>
      h(
        "optgroup",
        { label },
        Object.keys(examples).map((title) => h("option", {}, title)),
      ),
    );
    const onchange = () => {
      const { value } = this.element;
      if (value.startsWith(PROJECT)) onChoose([["own", value.slice(PROJECT.length)]]);
      else onChoose([["code", SOURCES.get(value) ?? this.drafts.texts.get(value) ?? ""]]);
    };
    this.element = h("select", { onchange }, groups, this.own);
  }

  showProgram(title: string): void {
    const titles = new Set([OWN, ...this.drafts.texts.keys(), title]);
    this.select(
      title,
      [...titles].filter((each) => !SOURCES.has(each)),
    );
  }

  showProject(id: string): void {
    this.select(PROJECT + id, [...new Set([OWN, ...this.drafts.texts.keys()])]);
  }

  private select(value: string, drafts: readonly string[]): void {
    fill(
      this.own,
      drafts.map((title) => h("option", {}, title)),
      Array.from(keptProjects(), ([id, { name, edits }]) =>
        h("option", { value: PROJECT + id }, name, edits.size > 0 && ", edited"),
      ),
    );
    this.element.value = value;
  }
}
