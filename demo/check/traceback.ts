import { type Child, fill, h } from "../dom.js";
import { button, hint, notLoaded } from "../widgets.js";

const loadExplainer = () => import("../broadcast/error.js").catch(() => undefined);

export const isExplained = async (text: string): Promise<boolean> =>
  (await loadExplainer())?.isExplained(text) ?? false;

/** Explains a pasted error, beside the code. */
export class Traceback {
  readonly element = h("div", { class: "traceback", "aria-live": "polite" });
  text: string | undefined;

  constructor(private readonly onClose: () => void) {}

  /** `extras` stand under the explanation. */
  async show(text: string | undefined, ...extras: Child[]): Promise<void> {
    this.text = text;
    if (text === undefined) return fill(this.element);
    const heading = h(
      "div",
      { class: "row heading" },
      h("h2", {}, "The error that you pasted"),
      button("×", this.onClose, { "aria-label": "Close the error", class: "chip" }),
    );
    fill(this.element, heading, hint("Reading the message…"));
    const loaded = await loadExplainer();
    if (this.text !== text) return;
    if (!loaded) return fill(this.element, heading, notLoaded());
    const { summary, picture, details } = loaded.answerError(text);
    fill(this.element, heading, summary, picture, details, extras);
  }
}
