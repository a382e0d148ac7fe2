import type { CheckResult } from "tensorspec/check";
import type { State } from "../link.js";
import { hint, notLoaded } from "../widgets.js";
import type { Bench, Subject } from "./bench.js";
import { Checker } from "./checker.js";
import type { Edit } from "./editor.js";
import type { Places } from "./places.js";

/** One program, whose link holds all of it. */
export class Program implements Subject {
  state: State = [];
  private isOpen = false;
  private readonly checker: Checker;

  constructor(private readonly bench: Bench) {
    this.checker = new Checker({
      onResult: (result) => this.isOpen && this.showResult(result),
      onFunctions: (functions) => bench.editor.completer.learn(functions),
      onFailure: () => this.isOpen && bench.panel.say(notLoaded()),
    });
  }

  open(source: string): void {
    const { editor, menu, panel } = this.bench;
    if (!this.isOpen) panel.say(hint("Checking…"));
    this.isOpen = true;
    editor.open(source);
    menu.showProgram(menu.drafts.opened(editor.source));
    this.check(editor.source, false);
  }

  edited(source: string, edit: Edit): void {
    const { menu } = this.bench;
    menu.showProgram(menu.drafts.edited(source));
    this.check(source, edit === "typing");
  }

  close(): void {
    this.isOpen = false;
  }

  private check(source: string, isTyping: boolean): void {
    this.state = [["code", source]];
    this.bench.panel.outdate();
    this.checker.check(source, isTyping);
  }

  private showResult(result: CheckResult): void {
    const { editor, panel } = this.bench;
    const places: Places = {
      hasSeveralFiles: false,
      reveal: (span) => editor.reveal(span),
      apply: (fix) => editor.apply(fix),
    };
    editor.annotate(result);
    const open = { result, source: editor.source };
    panel.show({ results: [result], open, layers: result.layers }, places);
  }
}
