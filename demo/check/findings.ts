// A check's diagnostics, notes and broadcasts, as lists.

import { formatShape } from "tensorspec";
import type { CheckResult, Diagnostic, Fix, Note, Span } from "tensorspec/check";
import { type Child, h } from "../dom.js";
import { counted } from "../figures.js";
import { button, callout, code, folded, hint, prose } from "../widgets.js";
import { linkToBroadcast, notableBroadcasts } from "./broadcasts.js";
import type { Editor } from "./editor.js";

const MOST_SHOWN = 50;

function capped<T>(
  items: readonly T[],
  render: (item: T) => Child,
  wrap = (all: Child) => all,
): Child {
  const more = items.length - MOST_SHOWN;
  return [wrap(items.slice(0, MOST_SHOWN).map(render)), more > 0 && hint(`And ${more} more.`)];
}

const bulleted = (items: Child): Child => h("ul", { class: "quiet" }, items);

function lineLink(editor: Editor, span: Span, label = "Line"): Child {
  return button(`${label} ${span.line}`, () => editor.reveal(span), { class: "link" });
}

function fixButton(editor: Editor, fix: Fix | undefined): Child {
  return (
    fix && button(["Fix: ", prose(fix.description)], () => editor.apply(fix), { class: "fix" })
  );
}

function describe(editor: Editor, diagnostic: Diagnostic): Child {
  const { severity, span, message, help, labels = [], calls = [], operands, fix } = diagnostic;
  const callers = calls
    .toReversed()
    .map((call, i) => [i > 0 && ", from ", lineLink(editor, call, "line")]);
  const origins = labels
    .filter((label) => label.span.line !== span.line)
    .map((label) => h("li", {}, lineLink(editor, label.span), ": ", prose(label.text)));
  const drawing = operands && h("a", { href: linkToBroadcast(operands) }, "See this broadcast");
  return callout(
    severity,
    [lineLink(editor, span), ". ", prose(message)],
    callers.length > 0 && h("p", {}, "Called from ", callers, "."),
    origins.length > 0 && bulleted(origins),
    help && help !== fix?.description && h("p", {}, prose(help)),
    (fix || drawing) && h("p", { class: "row actions" }, fixButton(editor, fix), drawing),
  );
}

function describeIdle(editor: Editor, { span, message, help, fix }: Note): Child {
  const next = fix ? fixButton(editor, fix) : help && prose(help);
  return callout("note", lineLink(editor, span), ". ", prose(message), next && h("p", {}, next));
}

function verdict({ complete, coverage, diagnostics }: CheckResult): Child {
  const checked = `Checked ${coverage.typed} of ${counted(coverage.lines, "tensor line")}.`;
  if (diagnostics.length > 0) return coverage.lines > 0 && hint(checked);
  if (!complete)
    return callout("note", `${checked} No fault was found, but some code was not checked.`);
  if (coverage.lines > 0) return callout("ok", `Nothing is wrong. ${checked}`);
  return callout(
    "note",
    "There is no tensor to check yet. Make one, or declare one, as in ",
    code("x: float32[batch, 784]"),
    ".",
  );
}

export function listFaults(editor: Editor, result: CheckResult): Child {
  const idle = result.notes.filter((note) => note.code === "needs-input");
  return [
    capped(result.diagnostics, (each) => describe(editor, each)),
    capped(idle, (each) => describeIdle(editor, each)),
    verdict(result),
  ];
}

/** Notes are not faults, so they start folded. */
export function listAsides(editor: Editor, result: CheckResult): Child {
  const list = <T extends { span: Span }>(
    id: string,
    title: string,
    items: T[],
    say: (item: T) => Child,
  ) => {
    const entry = (item: T) => h("li", {}, lineLink(editor, item.span), ": ", say(item));
    return items.length > 0 && Object.assign(folded(title, capped(items, entry, bulleted)), { id });
  };
  const [skipped, assumed, broadcasts] = [
    result.notes.filter(({ code }) => code !== "assumption" && code !== "needs-input"),
    result.notes.filter(({ code }) => code === "assumption"),
    notableBroadcasts(result),
  ];
  const { source } = editor;
  return [
    list("skipped", `${counted(skipped.length, "part")} not checked`, skipped, (note) =>
      prose(note.message),
    ),
    list("assumed", counted(assumed.length, "assumption"), assumed, (note) => prose(note.message)),
    list(
      "broadcasts",
      counted(broadcasts.length, "broadcast"),
      broadcasts,
      ({ span, operands, shape }) => [
        h(
          "a",
          { href: linkToBroadcast(operands) },
          code(source.slice(span.start, span.end).slice(0, 60)),
        ),
        ` takes ${operands.map(formatShape).join(" and ")} to ${formatShape(shape)}`,
      ],
    ),
  ];
}
