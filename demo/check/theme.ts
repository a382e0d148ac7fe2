import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.keyword, tags.meta], color: "var(--keyword)" },
  { tag: [tags.number, tags.bool, tags.null, tags.string], color: "var(--warn)" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName)],
    color: "var(--accent)",
  },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--accent)",
    fontWeight: "700",
  },
]);

const layout = EditorView.theme({
  "&": {
    border: "1px solid var(--edge)",
    borderRadius: "8px",
    background: "var(--panel)",
    overflow: "hidden",
    maxHeight: "max(24rem, 100vh - 18rem)",
  },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "1px" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontSize: "0.8125rem", lineHeight: "1.7" },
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
  ".cm-type": {
    padding: "0 6px",
    borderRadius: "4px",
    background: "var(--good-soft)",
    color: "var(--good)",
  },
  ".cm-gap": {
    padding: "0 6px",
    borderRadius: "4px",
    outline: "1px dashed var(--edge)",
    outlineOffset: "-2px",
    color: "var(--muted)",
  },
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
  ".cm-lintRange.cm-lintRange-info": {
    backgroundImage: "none",
    textDecoration: "underline dotted var(--edge)",
  },
  ".cm-tooltip": {
    background: "var(--panel)",
    border: "1px solid var(--edge)",
    maxWidth: "min(36rem, 90vw)",
  },
  ".cm-tooltip code": { fontFamily: "var(--mono)", fontSize: "0.92em" },
  ".cm-lint-marker": { width: "0.8em", height: "0.8em" },
});

export const theme = [layout, syntaxHighlighting(colours)];
