import { findShapes, formatShape, parseShape, type Shape } from "tensorspec";
import { fill, h } from "../dom.js";
import { BrokenLink, type Page } from "../link.js";
import { button, field, intro, messageOf, VERBATIM } from "../widgets.js";
import { answer, nameOf } from "./answer.js";

const MAX_FIELDS = 8;
const FIRST_EXAMPLE = ["[4, 1, 3]", "[5, 1]"];
const EXAMPLES: Record<string, string[]> = {
  "Both stretch": FIRST_EXAMPLE,
  "A bias": ["[batch, 28, 28, 3]", "[3]"],
  "A silent bug": ["[32, 1]", "[32]"],
  "A mismatch": ["[32, 10]", "[32]"],
};

function tryParse(text: string): { shape?: Shape | null; problem?: string } {
  try {
    return { shape: parseShape(text) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** Words with spaces between them read as named sizes, but a sentence of them is no shape. */
function isMessage(text: string): boolean {
  const words = text.match(/\p{L}{2,}/gu)?.length ?? 0;
  const isSentence =
    !/[[(<,]/.test(text) && (words > 4 || /error|shape|dimension|mismatch/i.test(text));
  return words > 1 && (isSentence || tryParse(text).problem !== undefined);
}

export function open({ root, state, save, notify }: Page): void {
  let texts = String(state) === "" ? [...FIRST_EXAMPLE] : state.getAll("shape");
  if (texts.length < 2 || texts.length > MAX_FIELDS) throw new BrokenLink();
  const fields = h("div", { class: "row shapes" });
  const output = h("div");
  const verdict = h("div", { "aria-live": "polite" });

  function showAnswer(): void {
    const results = texts.map(tryParse);
    fields.querySelectorAll("input").forEach((input, index) => {
      input.ariaInvalid = String(results[index]?.problem !== undefined);
    });
    const applyFix = (operand: number, shape: Shape) =>
      replace(texts.with(operand, formatShape(shape)), operand);
    const { summary, details } = answer(results, applyFix);
    fill(verdict, summary);
    fill(output, details);
  }

  function changed(): void {
    save(texts.map((text) => ["shape", text]));
    showAnswer();
  }

  function replace(next: string[], focus?: number): void {
    texts = [...next];
    showFields();
    changed();
    if (focus !== undefined) fields.querySelectorAll("input")[focus]?.focus();
  }

  /** Fills the fields from a pasted error message, and says whether the text was one. */
  function absorb(text: string, index: number): boolean {
    if (!isMessage(text)) return false;
    const found = findShapes(text.slice(0, 100_000)).slice(0, MAX_FIELDS).map(formatShape);
    const [first] = found;
    replace(
      found.length > 1 ? found : texts.with(index, first ?? texts[index] ?? ""),
      found.length > 1 ? 0 : index,
    );
    notify(
      first
        ? `Found ${found.length === 1 ? "one shape" : `${found.length} shapes`} in the message.`
        : "That message holds no shapes.",
    );
    return true;
  }

  function shapeField(text: string, index: number): HTMLElement {
    const input = h("input", {
      ...VERBATIM,
      value: text,
      onpaste: (event: ClipboardEvent) =>
        absorb(event.clipboardData?.getData("text") ?? "", index) && event.preventDefault(),
      oninput(event: InputEvent) {
        // Text that arrives all at once without a paste, as from a phone's clipboard bar.
        if (absorb(event.data ?? "", index)) return;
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

  function showFields(): void {
    fill(
      fields,
      texts.map(shapeField),
      texts.length < MAX_FIELDS &&
        button("Add a shape", () => replace([...texts, "[]"], texts.length)),
    );
  }

  const examples = Object.entries(EXAMPLES).map(([title, shapes]) =>
    button(title, () => replace(shapes), { class: "chip" }),
  );
  fill(
    root,
    intro(
      "How do these shapes broadcast?",
      "Type shapes in any framework’s notation, or paste a whole error message.",
    ),
    fields,
    h("p", { class: "row examples" }, "Try:", examples),
    verdict,
    output,
  );
  showFields();
  showAnswer();
}
