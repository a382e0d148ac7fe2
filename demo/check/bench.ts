import type { Child } from "../dom.js";
import type { State } from "../link.js";
import type { Edit, Editor } from "./editor.js";
import type { Menu } from "./menu.js";
import type { Panel } from "./panel.js";

/** The parts of the view that a program and a project take turns to use. */
export interface Bench {
  readonly editor: Editor;
  readonly panel: Panel;
  readonly menu: Menu;
  /** A project's list of files, and the bar above its editor. */
  readonly files: HTMLElement;
  readonly bar: HTMLElement;
  notify(message: string): void;
}

/** What is being checked. */
export interface Subject {
  /** For its link. */
  readonly state: State;
  edited(source: string, edit: Edit): void;
  /** Links to those of a traceback's lines that are known to be its own. */
  framesIn?(error: string): Child;
  close(): void;
}
