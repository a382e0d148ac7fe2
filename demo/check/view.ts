import { formatShape } from "tensorspec";
import type { CheckResult, Diagnostic } from "tensorspec/check";
import { type Child, fill, h } from "../dom.js";
import { type Page, readState } from "../link.js";
import { callout, field, intro, select } from "../widgets.js";
import { linkToBroadcast, notableBroadcasts } from "./annotations.js";
import { createEditor } from "./editor.js";
import { EXAMPLES } from "./examples.js";

const MOST_SHOWN = 50;
const OWN = "Your own";

/** Messages mark code with backticks. */
function prose(text: string): Child {
  return text.split("`").map((part, index) => (index % 2 === 1 ? h("code", {}, part) : part));
}

function describe({ severity, span, message, help }: Diagnostic): Child {
  return callout(severity, `line ${span.line}. `, prose(message), help && h("p", {}, prose(help)));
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
      "Declare the inputs, and paste a few lines of TensorFlow. Nothing is run.",
    ),
    h("div", { class: "row" }, field("Example", menu)),
    host,
    findings,
    broadcasts,
  );
  const editor = createEditor(host, code, (source, result, isEdit) => {
    if (isEdit) save([["code", source]]);
    menu.value = Object.keys(EXAMPLES).find((title) => EXAMPLES[title] === source) ?? OWN;
    fill(
      findings,
      result.diagnostics.length === 0
        ? callout("ok", "Nothing is wrong.")
        : result.diagnostics.slice(0, MOST_SHOWN).map(describe),
    );
    fill(broadcasts, listBroadcasts(source, result));
  });
  closed.addEventListener("abort", () => editor.destroy());
}
