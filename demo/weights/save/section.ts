// The place for saving. Its panel and worker are loaded only when it is opened.

import { fill, h } from "../../dom.js";
import { folded, notLoaded } from "../../widgets.js";
import type { Source } from "../source.js";
import type { Visit } from "../viewer.js";
import type { SavePanel } from "./panel.js";

export class SaveSection {
  private readonly body = h("div");
  readonly element = folded("Save as safetensors or GGUF", this.body);
  private panel: Promise<SavePanel | undefined> | undefined;

  constructor(private visit: Visit<Source>) {
    this.element.className = "save";
    this.element.ontoggle = () => {
      this.panel ??= this.load();
    };
  }

  async turnTo(visit: Visit<Source>): Promise<void> {
    this.visit = visit;
    (await this.panel)?.turnTo(visit);
  }

  private async load(): Promise<SavePanel | undefined> {
    const loaded = await import("./panel.js").catch(() => undefined);
    const panel = loaded && new loaded.SavePanel(this.visit);
    fill(this.body, panel?.element ?? notLoaded());
    return panel;
  }
}
