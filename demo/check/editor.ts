import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { linter } from "@codemirror/lint";
import { StateField } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { formatSpec, listDTypes } from "tensorspec";
import { type CheckResult, check, listFunctions } from "tensorspec/check";
import { annotate } from "./annotations.js";

const checked = StateField.define<CheckResult>({
  create: (state) => check(state.doc.toString()),
  update: (result, change) => (change.docChanged ? check(change.newDoc.toString()) : result),
  provide: (self) =>
    EditorView.decorations.compute([self], (state) => annotate(state.field(self), state.doc)),
});

const underlines = linter(
  ({ state }) =>
    state.field(checked).diagnostics.map(({ span, severity, message, help = "" }) => ({
      from: span.start,
      to: span.end,
      severity,
      message: `${message} ${help}`,
    })),
  { delay: 150 },
);

const KNOWN: Completion[] = [
  ...listFunctions().map(({ names: [label = ""], parameters }) => ({
    label,
    detail: `(${parameters.join(", ")})`,
  })),
  ...listDTypes()
    .filter((type) => !type.isRef && (type.isNumeric || type.isBool) && !type.isQuantized)
    .flatMap(({ name }) => [{ label: name }, { label: `tf.${name}` }]),
];

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[\p{L}_][\p{L}\p{N}_.]*/u);
  if (!word && !context.explicit) return null;
  const earlier = context.state.field(checked).values.filter(({ span }) => span.end < context.pos);
  const values = new Map(
    earlier.map((value) => [
      value.name,
      { label: value.name, detail: formatSpec(value), boost: 1 },
    ]),
  );
  return {
    from: word?.from ?? context.pos,
    options: [...values.values(), ...KNOWN],
    validFor: /^[\w.]*$/,
  };
}

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.number, tags.string, tags.keyword], color: "var(--accent)" },
]);

const theme = EditorView.theme({
  "&": {
    border: "1px solid var(--edge)",
    borderRadius: "8px",
    background: "var(--panel)",
    overflow: "hidden",
  },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "1px" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontSize: "0.875rem", lineHeight: "1.75" },
  ".cm-content": { caretColor: "var(--text)", padding: "10px 0", minHeight: "14rem" },
  ".cm-line": { padding: "0 12px 0 8px", display: "flow-root" },
  ".cm-gutters": { background: "none", border: "none", color: "var(--muted)", paddingLeft: "6px" },
  ".cm-note": {
    float: "right",
    display: "flex",
    flexWrap: "wrap",
    flexDirection: "row-reverse",
    gap: "0 12px",
    marginLeft: "16px",
  },
  ".cm-type": { color: "var(--good)" },
  ".cm-note a": { color: "var(--accent)" },
  ".cm-lintRange": { backgroundImage: "none", textUnderlineOffset: "4px" },
  ".cm-lintRange.cm-lintRange-error": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--bad)",
  },
  ".cm-lintRange.cm-lintRange-warning": {
    backgroundImage: "none",
    textDecoration: "underline dashed var(--warn) 2px",
  },
  ".cm-tooltip": {
    background: "var(--panel)",
    border: "1px solid var(--edge)",
    maxWidth: "min(36rem, 90vw)",
  },
});

export function createEditor(
  host: HTMLElement,
  doc: string,
  onChecked: (source: string, result: CheckResult, isEdit: boolean) => void,
): EditorView {
  // In a shadow root CodeMirror adopts its style sheets, so the page needs no inline styles.
  const root = host.attachShadow({ mode: "open" });
  const extensions = [
    checked,
    underlines,
    lineNumbers(),
    history(),
    autocompletion({ override: [complete], icons: false }),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    StreamLanguage.define(python),
    syntaxHighlighting(colours),
    theme,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Program" }),
    EditorView.updateListener.of(
      ({ docChanged, state }) =>
        docChanged && onChecked(state.doc.toString(), state.field(checked), true),
    ),
  ];
  const view = new EditorView({ doc, extensions, parent: root, root });
  onChecked(view.state.doc.toString(), view.state.field(checked), false);
  return view;
}
