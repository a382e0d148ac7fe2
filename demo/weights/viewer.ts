// Shows one checkpoint, which a service reads at the other end of a port. Its styles are base.css and style.css.

import type { DTypeName } from "tensorspec";
import { typeOf } from "../../web/cli/shared/listed.js";
import { fill, h } from "../dom.js";
import { callout, code, field, hint, select } from "../widgets.js";
import { Contents } from "./contents.js";
import { Job } from "./job.js";
import type { Listed, Opened, ViewerPort } from "./messages.js";
import { report } from "./report.js";
import { breakable } from "./tree.js";

const UNCHOSEN = "Choose…";

/** A look at one checkpoint. The viewer notes the visitor's choices here, so opening it again resumes. */
export interface Visit<Source> {
  /** It goes to the service as it is. */
  readonly source: Source;
  readonly title: string;
  tensor?: string;
  /** What NumPy saved without a dtype. */
  dtype?: DTypeName;
}

export interface ViewerEvents {
  /** Called before any tensor is shown. */
  onOpened?(opened: Opened): void;
  /** Only for the visitor's own choice. */
  onChoose?(tensor: string): void;
}

export class Viewer<Source> {
  readonly element: HTMLElement;
  private readonly question = h("div");
  private readonly sidebar = h("section");
  private readonly heading = h("div");
  private readonly result = h("div");
  private readonly main: HTMLElement;
  private readonly job: Job<Source>;
  private visit: Visit<Source> | undefined;
  private contents: Contents | undefined;
  private chosen: Listed | undefined;

  constructor(
    port: ViewerPort<Source>,
    private readonly events: ViewerEvents = {},
  ) {
    this.job = new Job(port, (answer) => {
      if (answer.kind === "opened" && this.visit) this.showFile(this.visit, answer.opened);
      if (answer.kind === "analysed" && this.chosen)
        fill(this.result, report(this.chosen, answer.analysis));
    });
    this.main = h("section", { class: "analysis" }, this.heading, this.job.element, this.result);
    this.element = h(
      "div",
      {},
      this.question,
      h("div", { class: "weights" }, this.sidebar, this.main),
    );
  }

  open(visit: Visit<Source>): void {
    if (visit !== this.visit) fill(this.question);
    [this.visit, this.contents] = [visit, undefined];
    for (const part of [this.sidebar, this.heading, this.result]) fill(part);
    this.job.start({ kind: "open", source: visit.source, dtype: visit.dtype });
  }

  private showFile(visit: Visit<Source>, opened: Opened): void {
    const { candidates } = opened;
    // The menu stays as it is, since the arrow keys pass through choices on the way to one.
    if (candidates.length > 0 && !this.question.hasChildNodes())
      this.askForDType(visit, candidates);
    if (opened.tensors.length === 0 && candidates.length > 0) return;
    this.events.onOpened?.(opened);
    this.contents = new Contents(visit.title, opened, (tensor) => this.choose(visit, tensor));
    fill(this.sidebar, this.contents.element);
    const { tensors } = this.contents;
    const tensor = tensors.find(({ name }) => name === visit.tensor) ?? tensors[0];
    if (tensor) this.analyse(visit, tensor);
  }

  private askForDType(visit: Visit<Source>, candidates: readonly DTypeName[]): void {
    const menu = select([UNCHOSEN, ...candidates], (name) => {
      visit.dtype = candidates.find((each) => each === name);
      this.open(visit);
    });
    menu.value = visit.dtype ?? UNCHOSEN;
    fill(
      this.question,
      callout("note", "NumPy saved these values without their dtype.", field("They are", menu)),
    );
  }

  private analyse(visit: Visit<Source>, tensor: Listed): void {
    this.chosen = tensor;
    visit.tensor = tensor.name;
    this.contents?.mark(tensor);
    fill(
      this.heading,
      h("h2", { class: "name", tabindex: -1 }, breakable(tensor.name || "The array")),
      hint(code(typeOf(tensor))),
    );
    fill(this.result);
    this.job.start({ kind: "analyse", name: tensor.name });
  }

  private choose(visit: Visit<Source>, tensor: Listed): void {
    this.analyse(visit, tensor);
    this.events.onChoose?.(tensor.name);
    const { main, sidebar } = this;
    const isBelowTheList = main.offsetLeft === sidebar.offsetLeft;
    if (isBelowTheList || main.getBoundingClientRect().top < 0) main.scrollIntoView();
    // The list has scrolled out of sight, and the focus must not stay there.
    if (isBelowTheList) this.heading.querySelector("h2")?.focus({ preventScroll: true });
  }
}
