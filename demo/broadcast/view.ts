import { formatShape, type Shape } from "tensorspec";
import { fill, h } from "../dom.js";
import { BrokenLink, linkTo, type State } from "../link.js";
import { keep, type Page, type View } from "../page.js";
import { shortened } from "../pasted.js";
import { button, callout, field, hint, intro, notLoaded, VERBATIM } from "../widgets.js";
import { answer } from "./answer.js";
import { readField } from "./fields.js";
import { type Answer, nameOf } from "./operands.js";
import { classify } from "./pasted.js";

const MAX_FIELDS = 8;
const EXAMPLE_ERROR =
  "RuntimeError: mat1 and mat2 shapes cannot be multiplied (32x1568 and 1050x10)";
const FIRST_EXAMPLE = ["[4, 1, 3]", "[5, 1]"];
const EXAMPLES: Record<string, string[]> = {
  "Both stretch": FIRST_EXAMPLE,
  "A bias": ["[batch, 28, 28, 3]", "[3]"],
  "A silent bug": ["[32, 1]", "[32]"],
  "A mismatch": ["[32, 10]", "[32]"],
};

export function create(page: Page): View {
  let message: string | null = null;
  /** The last message, once shapes have taken its place. */
  let putAway = "";
  let texts: string[] = [];
  const fields = h("div", { class: "row shapes" });
  const offer = h("div", { "aria-live": "polite" });
  const verdict = h("div", { "aria-live": "polite" });
  const [output, side] = [h("div", { class: "details" }), h("div", { class: "side" })];

  const state = (): State => texts.map((text) => ["shape", text]);

  function display({ summary, details, picture }: Answer): void {
    fill(verdict, summary);
    fill(output, details);
    fill(side, picture);
  }

  function applyFix(operand: number, shape: Shape): void {
    replace(texts.with(operand, formatShape(shape)), operand);
  }

  function showAnswer(): void {
    putAway = message ?? putAway;
    message = null;
    const restore = () => takeMessage(putAway, 0);
    fill(offer, putAway && hint(button("Back to the error message", restore, { class: "link" })));
    const read = texts.map(readField);
    fields.querySelectorAll("input").forEach((input, index) => {
      input.ariaInvalid = String(read[index]?.problem !== undefined);
    });
    const problems = read.flatMap(({ problem }) => problem ?? []);
    const empty = read.findIndex(({ shape }) => shape === undefined);
    if (problems.length > 0) display({ summary: problems });
    else if (empty >= 0)
      display({ summary: hint(`Type shape ${nameOf(empty)}. A scalar’s is [].`) });
    else
      display(
        answer(
          read.map(({ shape }) => shape ?? null),
          applyFix,
        ),
      );
  }

  /** The shapes that were there have nothing to do with it, so they go at once. */
  async function explain(text: string, focus?: number): Promise<void> {
    message = text;
    fill(offer);
    showFields(["", ""], focus);
    display({ summary: hint("Reading the message…") });
    const loaded = await import("./error.js").catch(() => undefined);
    if (message !== text) return;
    if (!loaded) return display({ summary: notLoaded() });
    const explained = loaded.answerError(text, applyFix);
    const hadFocus = fields.contains(document.activeElement);
    if (explained.shapes.length > 0)
      showFields(explained.shapes.map(formatShape), hadFocus ? 0 : undefined);
    display(explained);
  }

  function takeMessage(text: string, focus?: number): void {
    explain(text, focus);
    page.step([["error", shortened(text)]]);
  }

  function replace(next: string[], focus?: number): void {
    showFields(next, focus);
    showAnswer();
    page.step(state());
  }

  function offerCheck(program: string): void {
    const state: State = [["code", program]];
    if (message !== null) state.push(["error", shortened(message)]);
    const link = h("a", { href: linkTo("check", state) }, "Open it in Check");
    fill(offer, callout("note", "You pasted a program. ", link, " to see each line’s shape."));
  }

  function typed(event: InputEvent): void {
    const leavesMessage = message !== null;
    showAnswer();
    if (leavesMessage) page.step(state());
    else keep(page, state(), event);
  }

  /** Takes text that is more than one field's worth, and says whether it was. */
  function absorb(text: string): boolean {
    const pasted = classify(text);
    if (pasted.kind === "shapes") replace(pasted.texts.slice(0, MAX_FIELDS), 0);
    if (pasted.kind === "message") takeMessage(pasted.error, 0);
    // The answer for the old shapes would seem to judge the program.
    if (pasted.kind === "program" && message === null) display({ summary: null });
    if ("program" in pasted && pasted.program) offerCheck(pasted.program);
    return pasted.kind !== "shape";
  }

  function shapeField(text: string, index: number): HTMLElement {
    const input = h("input", {
      ...VERBATIM,
      value: text,
      placeholder: "Shape or error",
      onpaste: (event: ClipboardEvent) =>
        absorb(event.clipboardData?.getData("text") ?? "") && event.preventDefault(),
      oninput(event: InputEvent) {
        // Text that arrives all at once without a paste, as from a phone's clipboard bar.
        if (absorb(event.data ?? "")) input.value = texts[index] ?? "";
        else {
          texts[index] = input.value;
          typed(event);
        }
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
    if (focus !== undefined) enterField(focus);
  }

  /** As Tab does, it selects the text, so that typing replaces it. */
  function enterField(index: number): void {
    const input = fields.querySelectorAll("input")[index];
    input?.focus();
    input?.select();
  }

  const examples = Object.entries(EXAMPLES).map(([title, shapes]) =>
    button(title, () => replace(shapes), { class: "chip" }),
  );
  const root = h(
    "div",
    {},
    intro(
      "How do these shapes broadcast?",
      "Type shapes in any framework’s notation, or paste any shape or dtype error to have it explained.",
    ),
    h(
      "div",
      { class: "broadcast" },
      h(
        "div",
        {},
        fields,
        h(
          "p",
          { class: "row examples" },
          "Try:",
          examples,
          button("An error message", () => takeMessage(EXAMPLE_ERROR), { class: "chip" }),
        ),
        offer,
        verdict,
      ),
      side,
      output,
    ),
  );

  function show(given: URLSearchParams): void {
    const error = given.get("error");
    const shapes = String(given) === "" ? FIRST_EXAMPLE : given.getAll("shape");
    if (error !== null) return void explain(error);
    if (shapes.length < 2 || shapes.length > MAX_FIELDS) throw new BrokenLink();
    showFields(shapes);
    showAnswer();
  }

  return { root, show };
}
