import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import type { CheckResult, Diagnostic, Fix, Note, Span } from "tensorspec/check";
import { h } from "../dom.js";
import { prose } from "../widgets.js";
import { annotations, setResult } from "./annotations.js";
import { hasCells, lineInCell } from "./cells.js";
import { Completer } from "./completion.js";
import { theme } from "./theme.js";

/** A "step" is an edit that Back should undo. */
export type Edit = "typing" | "step";

interface Listener {
  onEdit(source: string, edit: Edit): void;
  /** True if it has taken the text, which is then not inserted. */
  onPaste(text: string): boolean;
}

const STEPS = ["step", "input.paste", "input.drop"];
const MOST_TYPED_OVER = 100;

function kindOf({ transactions, changes, startState }: ViewUpdate): Edit {
  let removed = 0;
  changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  const wipes = removed > MOST_TYPED_OVER || (removed > 1 && removed === startState.doc.length);
  const isStep = transactions.some((each) => STEPS.some((event) => each.isUserEvent(event)));
  return isStep || wipes ? "step" : "typing";
}

function markOf(finding: Diagnostic | Note): Mark {
  const { span, message, help = "" } = finding;
  const severity = "severity" in finding ? finding.severity : "info";
  const renderMessage = () => h("span", {}, prose(message), " ", prose(help));
  return { from: span.start, to: span.end, severity, message, renderMessage };
}

/** The browser forgets it while another view has the page. */
function keepScrollOf(scroller: HTMLElement): void {
  let [top, isShown] = [0, false];
  scroller.addEventListener("scroll", () => {
    if (isShown && scroller.isConnected) top = scroller.scrollTop;
  });
  new ResizeObserver(() => {
    if (scroller.isConnected && !isShown) scroller.scrollTop = top;
    isShown = scroller.isConnected;
  }).observe(scroller);
}

export class Editor {
  readonly element = h("div", { class: "editor" });
  readonly completer = new Completer();
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** The open file. A program that stands alone has "". */
  private path = "";
  private readonly left = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();

  constructor({ onEdit, onPaste }: Listener) {
    // In a shadow root CodeMirror adopts its style sheets, so the page needs no inline styles.
    const root = this.element.attachShadow({ mode: "open" });
    this.extensions = [
      annotations,
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      indentUnit.of("    "),
      theme,
      EditorView.lineWrapping,
      EditorView.updateListener.of(
        (update) => update.docChanged && onEdit(this.source, kindOf(update)),
      ),
      EditorView.domEventHandlers({
        paste: (event) => onPaste(event.clipboardData?.getData("text/plain") ?? ""),
        drop: (event) => onPaste(event.dataTransfer?.getData("text/plain") ?? ""),
      }),
    ];
    this.view = new EditorView({ state: this.stateFor("", ""), parent: root, root });
    keepScrollOf(this.view.scrollDOM);
  }

  get source(): string {
    return this.view.state.doc.toString();
  }

  /** This is no edit, so Undo never leads to another text. A file keeps its own history and place. */
  open(source: string, path = ""): void {
    const { view } = this;
    this.left.set(this.path, { state: view.state, scroll: view.scrollSnapshot() });
    const { state, scroll } = this.left.get(path) ?? {};
    const isAsLeft = state?.doc.toString() === source;
    if (isAsLeft && path === this.path) return;
    this.path = path;
    view.setState(isAsLeft ? state : this.stateFor(source, path));
    if (scroll) view.dispatch({ effects: scroll });
    else view.scrollDOM.scrollTop = 0;
  }

  focus(): void {
    this.view.focus();
  }

  /** As a paste does. */
  insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { userEvent: "step" });
  }

  apply({ span, text }: Fix): void {
    const insert = this.view.state.toText(text);
    this.view.dispatch({ changes: { from: span.start, to: span.end, insert }, userEvent: "step" });
    this.reveal({ start: span.start, end: span.start + insert.length });
  }

  reveal({ start, end }: Pick<Span, "start" | "end">): void {
    const { length } = this.view.state.doc;
    const selection = { anchor: Math.min(start, length), head: Math.min(end, length) };
    this.element.scrollIntoView({ block: "nearest" });
    const effects = EditorView.scrollIntoView(selection.anchor, { y: "center" });
    this.view.dispatch({ selection, effects });
    this.view.focus();
  }

  revealLine(number: number): void {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.max(1, Math.min(number, doc.lines)));
    this.reveal({ start: from, end: to });
  }

  /** The result is for the text as it is now. A file that was not checked has none. */
  annotate(result: CheckResult | undefined): void {
    this.completer.values = result?.values ?? [];
    const findings = result ? [...result.diagnostics, ...result.notes] : [];
    const marks = setDiagnostics(this.view.state, findings.map(markOf));
    this.view.dispatch(marks, { effects: setResult.of(result) });
  }

  private stateFor(doc: string, path: string): EditorState {
    const isNotebook = path !== "" && hasCells(doc);
    const isPython = isNotebook || /^$|\.py[iw]?$/i.test(path);
    const extensions = [
      lineNumbers(isNotebook ? { formatNumber: (line, { doc }) => lineInCell(doc, line) } : {}),
      isPython ? [this.completer.extension, pythonLanguage, indentOnInput()] : [],
      path ? [] : placeholder("Paste a Python file here."),
      EditorView.contentAttributes.of({ "aria-label": path || "Program", tabindex: "0" }),
      this.extensions,
    ];
    return EditorState.create({ doc, extensions });
  }
}
