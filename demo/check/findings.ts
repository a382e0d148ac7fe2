// A check's diagnostics, notes and broadcasts, as lists.

import { formatShape } from "tensorspec";
import type { CheckResult, Diagnostic, Fix, Note, Span } from "tensorspec/check";
import { type Child, h } from "../dom.js";
import { counted, grouped } from "../figures.js";
import { button, callout, code, folded, prose } from "../widgets.js";
import { linkToBroadcast, notableBroadcasts } from "./broadcasts.js";
import { addressOf, type Places, placeLink } from "./places.js";

/** What a check found. */
export interface Found {
  /** One for each file. */
  readonly results: readonly CheckResult[];
  /** The result for the text in the editor, and that text. */
  readonly open?: { result: CheckResult; source: string };
  readonly layers: CheckResult["layers"];
}

const SHOWN_AT_ONCE = 50;

function paged<T>(
  items: readonly T[],
  render: (item: T) => Child,
  wrap = (all: Child) => all,
): Child {
  const rest = items.slice(SHOWN_AT_ONCE);
  const more = button(
    `And ${grouped(rest.length)} more`,
    () => {
      const next = h("div", { tabindex: -1 }, paged(rest, render, wrap));
      more.replaceWith(next);
      next.focus({ preventScroll: true });
    },
    { class: "link" },
  );
  return [wrap(items.slice(0, SHOWN_AT_ONCE).map(render)), rest.length > 0 && more];
}

const bulleted = (items: Child): Child => h("ul", { class: "quiet" }, items);

function fixButton(places: Places, fix: Fix | undefined, finding: Span): Child {
  if (!fix) return null;
  const where = fix.span.file !== finding.file && ` (${addressOf(places, fix.span)})`;
  const label = ["Fix: ", prose(fix.description), where];
  return button(label, () => places.apply(fix), { class: "fix" });
}

function describe(places: Places, diagnostic: Diagnostic): Child {
  const { severity, span, message, help, labels = [], calls = [], operands, fix } = diagnostic;
  const callers = calls
    .toReversed()
    .map((call, i) => [i > 0 && ", from ", placeLink(places, call, false)]);
  const origins = [
    ...new Map(labels.map((label) => [addressOf(places, label.span) + label.text, label])).values(),
  ]
    .filter((label) => addressOf(places, label.span) !== addressOf(places, span))
    .map((label) => h("li", {}, placeLink(places, label.span), ": ", prose(label.text)));
  const drawing = operands && h("a", { href: linkToBroadcast(operands) }, "See this broadcast");
  return callout(
    severity,
    [placeLink(places, span), ". ", prose(message)],
    callers.length > 0 && h("p", {}, "Called from ", callers, "."),
    origins.length > 0 && bulleted(origins),
    help && help !== fix?.description && h("p", {}, prose(help)),
    (fix || drawing) && h("p", { class: "row actions" }, fixButton(places, fix, span), drawing),
  );
}

function describeIdle(places: Places, { span, message, help, fix }: Note): Child {
  const next = fixButton(places, fix, span) ?? (help && prose(help));
  return callout("note", placeLink(places, span), ". ", prose(message), next && h("p", {}, next));
}

/** Errors come first. */
export function listFaults(places: Places, results: readonly CheckResult[]): Child {
  const diagnostics = results
    .flatMap(({ diagnostics }) => diagnostics)
    .sort((a, b) => a.severity.localeCompare(b.severity));
  const idle = results.flatMap(({ notes }) => notes).filter(({ code }) => code === "needs-input");
  return [
    paged(diagnostics, (each) => describe(places, each)),
    paged(idle, (each) => describeIdle(places, each)),
  ];
}

/** Notes are not faults, so they start folded. Those of the open file come first. */
export function listAsides(places: Places, { results, open }: Found): Child {
  const list = <T extends { span: Span }>(
    id: string,
    title: string,
    items: T[],
    say: (item: T) => Child,
  ) => {
    const entry = (item: T) => h("li", {}, placeLink(places, item.span), ": ", say(item));
    return items.length > 0 && Object.assign(folded(title, paged(items, entry, bulleted)), { id });
  };
  const notes = [...new Set([open?.result, ...results])].flatMap((each) => each?.notes ?? []);
  const [skipped, assumed, broadcasts] = [
    notes.filter(({ code }) => code !== "assumption" && code !== "needs-input"),
    notes.filter(({ code }) => code === "assumption"),
    open ? notableBroadcasts(open.result) : [],
  ];
  const where = places.hasSeveralFiles ? " in this file" : "";
  return [
    list("skipped", `${counted(skipped.length, "part")} not checked`, skipped, (note) =>
      prose(note.message),
    ),
    list("assumed", counted(assumed.length, "assumption"), assumed, (note) => prose(note.message)),
    list(
      "broadcasts",
      counted(broadcasts.length, "broadcast") + where,
      broadcasts,
      ({ span, operands, shape }) => [
        h(
          "a",
          { href: linkToBroadcast(operands) },
          code(open?.source.slice(span.start, span.end).slice(0, 60)),
        ),
        ` takes ${operands.map(formatShape).join(" and ")} to ${formatShape(shape)}`,
      ],
    ),
  ];
}
