import { type Child, fill, h } from "../dom.js";
import { type Found, listAsides, listFaults } from "./findings.js";
import { layerTable } from "./layers.js";
import type { Places } from "./places.js";
import { verdict } from "./verdict.js";

/** The column beside the editor. */
export class Panel {
  private readonly verdict = h("div", { class: "coverage" });
  private readonly faults = h("div");
  private readonly asides = h("div");
  private readonly layers = h("div", { class: "layer-table" });
  readonly element = h(
    "div",
    {},
    h("div", { "aria-live": "polite" }, this.verdict, this.faults),
    this.asides,
    this.layers,
  );

  show(found: Found, places: Places): void {
    const unfolded = Array.from(this.asides.querySelectorAll("[open]"), ({ id }) => id);
    fill(this.verdict, verdict(found.results));
    fill(this.faults, listFaults(places, found.results));
    fill(this.asides, listAsides(places, found));
    fill(this.layers, layerTable(places, found.layers));
    for (const each of this.asides.querySelectorAll("details"))
      each.open = unfolded.includes(each.id);
  }

  /** For when the text has changed. A fix is an edit to the text that was checked. */
  outdate(status?: Child): void {
    for (const fix of this.faults.querySelectorAll<HTMLButtonElement>(".fix")) fix.disabled = true;
    if (status) fill(this.verdict, status);
  }

  /** Puts a message in place of all the findings. */
  say(status: Child): void {
    fill(this.verdict, status);
    for (const part of [this.faults, this.asides, this.layers]) fill(part);
  }
}
