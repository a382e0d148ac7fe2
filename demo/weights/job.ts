import { fill, h } from "../dom.js";
import { button, callout } from "../widgets.js";
import type { Answer, Request, ViewerPort } from "./messages.js";

/** Has the service do one thing at a time, and shows how that is going. */
export class Job<Source> {
  readonly element = h("div", { class: "job" });
  private readonly progress = h("progress", { "aria-label": "Progress" });
  private latest = 0;

  constructor(
    private readonly port: ViewerPort<Source>,
    onAnswer: (answer: Answer) => void,
  ) {
    port.listen(({ id, answer }) => {
      if (id !== this.latest) return;
      if (answer.kind === "progress") this.progress.value = answer.fraction;
      else if (answer.kind === "failed") fill(this.element, callout("error", answer.message));
      else if (answer.kind !== "analysed") fill(this.element);
      onAnswer(answer);
    });
  }

  start(request: Request<Source>): void {
    this.send(request);
    this.progress.value = 0;
    fill(
      this.element,
      h(
        "p",
        { class: "row" },
        this.progress,
        button("Cancel", () => this.cancel(request)),
      ),
    );
  }

  private cancel(request: Request<Source>): void {
    this.send({ kind: "cancel" });
    const again = button("Run again", () => this.start(request));
    fill(this.element, h("p", { class: "row" }, "Cancelled.", again));
    again.focus();
  }

  private send(request: Request<Source>): void {
    this.port.post({ id: ++this.latest, request });
  }
}
