import { formatShape, type Shape } from "tensorspec";
import { fill, h } from "../dom.js";
import { BrokenLink, type Page } from "../link.js";
import { button, callout, field, intro, messageOf, VERBATIM } from "../widgets.js";
import { answer, nameOf } from "./answer.js";
import { classify } from "./pasted.js";

const MAX_FIELDS = 8;
// The final error is at a log's end, so that is the part to keep.
const LONGEST_MESSAGE = 200_000;
const LONGEST_IN_LINK = 20_000;
const EXAMPLE_ERROR =
  "RuntimeError: mat1 and mat2 shapes cannot be multiplied (32x1568 and 1050x10)";
const FIRST_EXAMPLE = ["[4, 1, 3]", "[5, 1]"];
const EXAMPLES: Record<string, string[]> = {
  "Both stretch": FIRST_EXAMPLE,
  "A bias": ["[batch, 28, 28, 3]", "[3]"],
  "A silent bug": ["[32, 1]", "[32]"],
  "A mismatch": ["[32, 10]", "[32]"],
};

export function open({ root, state, save, closed }: Page): void {
  let message = state.get("error");
  let texts =
    message !== null ? ["", ""] : String(state) === "" ? [...FIRST_EXAMPLE] : state.getAll("shape");
  if (texts.length < 2 || texts.length > MAX_FIELDS) throw new BrokenLink();
  const fields = h("div", { class: "row shapes" });
  const output = h("div");
  const verdict = h("div", { "aria-live": "polite" });

  function applyFix(operand: number, shape: Shape): void {
    replace(texts.with(operand, formatShape(shape)), operand);
  }

  function showAnswer(): void {
    const { summary, details, invalid } = answer(texts, applyFix);
    fields.querySelectorAll("input").forEach((input, index) => {
      input.ariaInvalid = String(invalid[index]);
    });
    fill(verdict, summary);
    fill(output, details);
  }

  async function showError(text: string): Promise<void> {
    const { answerError } = await import("./error.js");
    if (message !== text || closed.aborted) return;
    const { summary, details, shapes } = answerError(text, applyFix);
    if (shapes.length > 0)
      showFields(shapes.map(formatShape), fields.contains(document.activeElement) ? 0 : undefined);
    fill(verdict, summary);
    fill(output, details);
  }

  /** The shapes that were there have nothing to do with it, so they go at once. */
  function explain(text: string, focus?: number): void {
    message = text;
    showFields(["", ""], focus);
    fill(verdict, h("p", { class: "hint" }, "Reading the message…"));
    fill(output);
    showError(text).catch((error) => fill(verdict, callout("error", messageOf(error))));
  }

  function takeMessage(text: string, focus?: number): void {
    save([["error", text.slice(-LONGEST_IN_LINK)]]);
    explain(text.slice(-LONGEST_MESSAGE), focus);
  }

  function changed(): void {
    message = null;
    save(texts.map((text) => ["shape", text]));
    showAnswer();
  }

  function replace(next: string[], focus?: number): void {
    showFields(next, focus);
    changed();
  }

  /** Takes text that is more than one field's worth, and says whether it was. */
  function absorb(text: string): boolean {
    const pasted = classify(text);
    if (pasted.kind === "shapes") replace(pasted.texts.slice(0, MAX_FIELDS), 0);
    if (pasted.kind === "message") takeMessage(text, 0);
    return pasted.kind !== "shape";
  }

  function shapeField(text: string, index: number): HTMLElement {
    const input = h("input", {
      ...VERBATIM,
      value: text,
      placeholder: "A shape, or an error",
      onpaste: (event: ClipboardEvent) =>
        absorb(event.clipboardData?.getData("text") ?? "") && event.preventDefault(),
      oninput(event: InputEvent) {
        // Text that arrives all at once without a paste, as from a phone's clipboard bar.
        if (absorb(event.data ?? "")) return;
        texts[index] = input.value;
        changed();
      },
    });
    const remove = () =>
      replace(
        texts.filter((_, other) => other !== index),
        0,
      );
    return h(
      "div",
      { class: "row shape" },
      field(`Shape ${nameOf(index)}`, input),
      texts.length > 2 && button("×", remove, { "aria-label": `Remove shape ${nameOf(index)}` }),
    );
  }

  function showFields(next: readonly string[], focus?: number): void {
    texts = [...next];
    fill(
      fields,
      texts.map(shapeField),
      texts.length < MAX_FIELDS &&
        button("Add a shape", () => replace([...texts, "[]"], texts.length)),
    );
    if (focus !== undefined) fields.querySelectorAll("input")[focus]?.focus();
  }

  const examples = Object.entries(EXAMPLES).map(([title, shapes]) =>
    button(title, () => replace(shapes), { class: "chip" }),
  );
  fill(
    root,
    intro(
      "How do these shapes broadcast?",
      "Type shapes in any framework’s notation, or paste any shape or dtype error to have it explained.",
    ),
    fields,
    h(
      "p",
      { class: "row examples" },
      "Try:",
      examples,
      button("An error message", () => takeMessage(EXAMPLE_ERROR), { class: "chip" }),
    ),
    verdict,
    output,
  );
  if (message !== null) {
    explain(message);
  } else {
    showFields(texts);
    showAnswer();
  }
}
