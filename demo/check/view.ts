import { formatShape } from "tensorspec";
import type { CheckResult, Diagnostic, Note } from "tensorspec/check";
import { type Child, fill, h } from "../dom.js";
import { type Page, readState } from "../link.js";
import { callout, field, intro, prose, select } from "../widgets.js";
import { linkToBroadcast, notableBroadcasts } from "./annotations.js";
import { createEditor } from "./editor.js";
import { EXAMPLES } from "./examples.js";

const MOST_SHOWN = 50;
const OWN = "Your own";

function describe({ severity, span, message, help, calls = [] }: Diagnostic): Child {
  const lines = calls.map(({ line }) => line).reverse();
  return callout(
    severity,
    `line ${span.line}. `,
    prose(message),
    lines.length > 0 && h("p", {}, `Called from line ${lines.join(", from line ")}.`),
    help && h("p", {}, prose(help)),
  );
}

function listFindings({ diagnostics, complete, notes }: CheckResult): Child {
  const verdict = complete ? "Nothing is wrong." : "Nothing is wrong in the part that was checked.";
  const listNotes = (title: string, chosen: Note[]): Child =>
    chosen.length > 0 && [
      h("h2", {}, title),
      h(
        "ul",
        {},
        chosen
          .slice(0, MOST_SHOWN)
          .map(({ span, message }) => h("li", {}, `Line ${span.line}: `, prose(message))),
      ),
    ];
  return [
    diagnostics.length === 0
      ? callout("ok", verdict)
      : diagnostics.slice(0, MOST_SHOWN).map(describe),
    listNotes(
      "Not checked",
      notes.filter(({ code }) => code !== "assumption"),
    ),
    listNotes(
      "Assumed",
      notes.filter(({ code }) => code === "assumption"),
    ),
  ];
}

function listBroadcasts(source: string, result: CheckResult): Child {
  const items = notableBroadcasts(result)
    .slice(0, MOST_SHOWN)
    .map((broadcast) => {
      const { span, operands, shape } = broadcast;
      const link = h(
        "a",
        { href: linkToBroadcast(broadcast) },
        h("code", {}, source.slice(span.start, span.end).slice(0, 60)),
      );
      return h(
        "li",
        {},
        `Line ${span.line}: `,
        link,
        ` takes ${operands.map(formatShape).join(" and ")} to ${formatShape(shape)}`,
      );
    });
  return items.length > 0 && [h("h2", {}, "Broadcasts"), h("ul", {}, items)];
}

export function open({ root, state, save, closed }: Page): void {
  const { code } = readState(state, { code: Object.values(EXAMPLES)[0] ?? "" });
  const [host, findings, broadcasts] = [
    h("div", { class: "editor" }),
    h("div", { "aria-live": "polite" }),
    h("div"),
  ];
  const menu = select([...Object.keys(EXAMPLES), OWN], OWN, (title) => {
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: EXAMPLES[title] ?? "" },
    });
  });
  fill(
    root,
    intro(
      "What shape is each value?",
      "Declare the inputs, and paste your PyTorch, NumPy or TensorFlow code. Nothing is run.",
    ),
    h("div", { class: "row" }, field("Example", menu)),
    host,
    findings,
    broadcasts,
  );
  const editor = createEditor(host, code, (source, result, isEdit) => {
    if (isEdit) save([["code", source]]);
    menu.value = Object.keys(EXAMPLES).find((title) => EXAMPLES[title] === source) ?? OWN;
    fill(findings, listFindings(result));
    fill(broadcasts, listBroadcasts(source, result));
  });
  closed.addEventListener("abort", () => editor.destroy());
}
