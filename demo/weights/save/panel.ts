// The form that saves a checkpoint, with what that would lose and how it is going.

import { proxy, wrap } from "comlink";
import { type Container, targetsFor } from "../../../web/cli/shared/convert/plan.js";
import { type Child, fill, h } from "../../dom.js";
import { download } from "../../download.js";
import { byteSize, counted } from "../../figures.js";
import { button, callout, field, hint, notLoaded, select } from "../../widgets.js";
import type { Source } from "../source.js";
import type { Visit } from "../viewer.js";
import { canChooseFolder, newFileInChosenFolder } from "./folder.js";
import type { Consent, Failure, Preview, Wish } from "./messages.js";
import type { Saver } from "./worker.js";

interface Destination {
  readonly fileName: string;
  /** Into a folder, and not as a download. */
  readonly streams: boolean;
}

const UNCHANGED = "As they are";
const LARGEST_DOWNLOAD = 2e9;
const ABOUT_FOLDERS =
  "Saving into a folder works at any size, and replaces no file. The browser allows folders within Downloads, but not Downloads itself.";

const paragraphs = ([first, ...rest]: readonly string[]): Child => [
  first,
  rest.map((line) => h("p", {}, line)),
];

export class SavePanel {
  readonly element: HTMLElement;
  private readonly worker = new Worker(new URL("weights-saver.js", document.baseURI), {
    type: "module",
  });
  private readonly saver = wrap<Saver>(this.worker);
  private readonly format = select(["safetensors", "GGUF"], () => this.offerTargets());
  private readonly target = select([], () => this.reconsider());
  private readonly action = h("div", { class: "row" });
  private readonly forecast = h("div", { "aria-live": "polite" });
  private readonly form: HTMLFieldSetElement;
  private readonly status = h("div", { class: "job", tabindex: -1 });
  private latest: Wish | undefined;

  constructor(private visit: Visit<Source>) {
    const controls = [field("Format", this.format), field("Floats", this.target), this.action];
    this.form = h("fieldset", {}, h("div", { class: "row" }, controls), this.forecast);
    this.element = h("div", {}, this.form, this.status);
    this.worker.onerror = () => fill(this.element, notLoaded());
    this.offerTargets();
  }

  /** A save that is running goes on. */
  turnTo(visit: Visit<Source>): void {
    this.visit = visit;
    this.reconsider();
  }

  private get container(): Container {
    return this.format.value === "GGUF" ? "gguf" : "safetensors";
  }

  private offerTargets(): void {
    const { value } = this.target;
    const options = [UNCHANGED, ...targetsFor(this.container)].map((name) =>
      h("option", { selected: name === value }, name),
    );
    fill(this.target, options);
    this.reconsider();
  }

  private async reconsider(): Promise<void> {
    const { container, visit } = this;
    const target = targetsFor(container).find((name) => name === this.target.value);
    const wish = { source: visit.source, dtype: visit.dtype, container, target };
    this.latest = wish;
    fill(this.action);
    if (!this.form.disabled) fill(this.status);
    const preview = await this.saver.preview(wish);
    if (wish !== this.latest) return;
    if ("failure" in preview) fill(this.forecast, callout("error", preview.failure));
    else this.offer(wish, preview);
  }

  private offer(wish: Wish, { fileName, bytes, leftOut, warnings }: Preview): void {
    const [canDownload, canStream] = [bytes <= LARGEST_DOWNLOAD, canChooseFolder()];
    const size = `It will take about ${byteSize(bytes)}.`;
    const limit = `The browser holds a download whole, so the limit is ${byteSize(LARGEST_DOWNLOAD)}.`;
    if (!canDownload && !canStream) {
      const advice = "Chrome and Edge can save it, and so can the command tensorspec convert.";
      fill(this.forecast, callout("error", `${size} ${limit} ${advice}`));
      return;
    }
    const without = leftOut > 0 ? ` without ${counted(leftOut, "tensor")}` : "";
    const saving = (streams: boolean) => () => this.save(wish, { fileName, streams });
    const kind = (isFirst: boolean) => ({ class: isFirst ? "primary" : "" });
    fill(
      this.action,
      canDownload && button(`Save${without}`, saving(false), kind(true)),
      canStream && button(`Save into a folder${without}`, saving(true), kind(!canDownload)),
    );
    fill(
      this.forecast,
      hint(`${size} ${canStream ? ABOUT_FOLDERS : limit}`),
      warnings.length > 0 && callout("warning", paragraphs(warnings)),
    );
  }

  private async save(wish: Wish, destination: Destination): Promise<void> {
    const { fileName, streams } = destination;
    try {
      const file = streams ? await newFileInChosenFolder(fileName) : undefined;
      if (streams && !file) return;
      const outcome = await this.saver.save(wish, file?.handle, proxy(this.showProgress()));
      if (outcome && "lines" in outcome) {
        if (outcome.blob) download(outcome.blob, fileName);
        this.finish(callout("ok", paragraphs(outcome.lines)));
        return;
      }
      await file?.discard();
      this.finish(
        outcome ? this.refusal(outcome, wish, destination) : hint("Cancelled. Nothing was saved."),
      );
    } catch (error) {
      this.finish(callout("error", `Nothing was saved. ${(error as Error).message}`));
    }
  }

  private showProgress(): (fraction: number) => void {
    const progress = h("progress", { "aria-label": "Progress of saving", value: 0 });
    const cancel = button("Cancel saving", () => this.saver.cancel());
    this.form.disabled = true;
    fill(this.status, h("p", { class: "row" }, progress, cancel));
    cancel.focus();
    return (fraction) => {
      progress.value = fraction;
    };
  }

  private refusal({ failure, remedies }: Failure, wish: Wish, destination: Destination): Child {
    const remedy = ([label, consent]: [string, Consent]) =>
      button(label, () => this.save({ ...wish, ...consent }, destination));
    const buttons = remedies.length > 0 && h("p", { class: "row" }, remedies.map(remedy));
    return callout("error", `Nothing was saved. ${failure}`, buttons);
  }

  private finish(outcome: Child): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.form.disabled = false;
    fill(this.status, h("div", { role: "status" }, outcome));
    if (hadFocus) this.status.focus();
  }
}
