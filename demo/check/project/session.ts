// One project, while it has the editor and the panel.

import type { Span } from "tensorspec/check";
import { type Child, fill, h } from "../../dom.js";
import { button, callout, code, hint, notLoaded } from "../../widgets.js";
import type { Bench } from "../bench.js";
import type { Places } from "../places.js";
import { downloadEdited } from "./download.js";
import { FileList } from "./file-list.js";
import { frameLinks } from "./frames.js";
import type { Change, Edits } from "./kept.js";
import { NotLoaded, type Project } from "./project.js";
import type { Report } from "./report.js";

// Longer than for one program, since all of the project is checked again.
const PAUSE_MS = 400;

/** The one with an error, or else the one with most to show. */
function firstToOpen({ files }: Report): string | undefined {
  const diagnostics = files.flatMap(({ diagnostics }) => diagnostics);
  const worst = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
  return worst?.span.file ?? files.toSorted((a, b) => b.coverage.typed - a.coverage.typed)[0]?.file;
}

export class Session {
  edits: Edits = new Map();
  file: string | undefined;
  private report: Report | undefined;
  /** Whether the report is for these edits. */
  private isFresh = false;
  /** The texts of the files that have been read, before any edit. */
  private readonly originals = new Map<string, string>();
  private readonly list: FileList;
  private readonly places: Places;
  private timer: number | undefined;
  private asked: unknown;
  private wanted: string | undefined;

  constructor(
    readonly project: Project,
    private readonly bench: Bench,
  ) {
    this.list = new FileList(project, (path) => this.visit(path));
    this.places = {
      hasSeveralFiles: project.paths.length > 1,
      reveal: (span) => this.visit(span.file, () => bench.editor.reveal(span)),
      apply: (fix) => this.visit(fix.span.file, () => this.isFresh && bench.editor.apply(fix)),
    };
    bench.editor.element.hidden = true;
    bench.panel.say(null);
    fill(bench.bar);
    fill(bench.files, this.list.parts);
  }

  /** For the edits that Back, Forward or a new choice of files gives. */
  restore(edits: Edits, file: string | undefined): void {
    for (const [path, { before }] of edits) this.originals.set(path, before);
    if (edits !== this.edits || !this.asked) this.check(edits, 0);
    this.visit(file ?? this.file);
  }

  edited(after: string, isTyping: boolean): void {
    const [path, edits] = [this.file as string, new Map(this.edits)];
    const before = this.originals.get(path) as string;
    if (after === before) edits.delete(path);
    else edits.set(path, { before, after });
    this.check(edits, isTyping ? PAUSE_MS : 0);
  }

  /** A file's text before any edit. */
  async original(path: string): Promise<string> {
    const text = this.originals.get(path) ?? (await this.project.ask(({ read }) => read(path)));
    this.originals.set(path, text);
    return text;
  }

  framesIn(error: string): Child {
    return frameLinks(error, this.project.paths, (path, line) =>
      this.visit(path, () => this.bench.editor.revealLine(line)),
    );
  }

  close(): void {
    clearTimeout(this.timer);
    [this.asked, this.wanted] = [undefined, undefined];
    this.project.stop();
  }

  private check(edits: Edits, delay: number): void {
    const asked = {};
    [this.edits, this.isFresh, this.asked] = [edits, false, asked];
    this.bench.panel.outdate(hint("Checking…"));
    this.showStanding();
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      const outcome = await this.project
        .ask(({ check }) => check(edits))
        .catch((error: Error) => error);
      if (this.asked !== asked) return;
      if (outcome instanceof Error) this.showFailure(outcome);
      else this.takeReport(outcome);
    }, delay);
  }

  private showFailure(error: Error): void {
    this.report = undefined;
    this.bench.panel.say(
      error instanceof NotLoaded ? notLoaded() : callout("error", error.message),
    );
    this.showStanding();
  }

  private takeReport(report: Report): void {
    [this.report, this.isFresh] = [report, true];
    for (const [path, text] of report.texts)
      if (!this.edits.has(path)) this.originals.set(path, text);
    this.showReport();
    if (!this.wanted) this.visit(firstToOpen(report));
  }

  /** Opens a file in the editor, and then does something there. */
  private async visit(path: Span["file"], then?: () => void): Promise<void> {
    if (path === undefined) return;
    this.wanted = path;
    const text = await this.original(path).catch((error: Error) => error);
    if (this.wanted !== path) return;
    if (text instanceof Error) return this.bench.notify(text.message);
    const { editor } = this.bench;
    this.file = path;
    editor.element.hidden = false;
    editor.open(this.edits.get(path)?.after ?? text, path);
    this.showReport();
    then?.();
  }

  private showReport(): void {
    const { report, file, bench } = this;
    this.showStanding();
    if (!report || !this.isFresh) return;
    const result = report.files.find((each) => each.file === file);
    // A model's layers are listed under the script that calls it.
    const { layers = [] } =
      [result, ...report.files].find((each) =>
        each?.layers.some(({ span }) => span.file === file || each === result),
      ) ?? {};
    if (file) bench.editor.annotate(result);
    const open = result && { result, source: bench.editor.source };
    bench.panel.show({ results: report.files, open, layers }, this.places);
  }

  private showStanding(): void {
    const { report, edits, file = "" } = this;
    const change = edits.get(file);
    this.list.show({ report, edits, file });
    fill(
      this.bench.bar,
      file && code(file),
      change && [
        h("small", {}, "Edited here, not on your disk"),
        button("Download", () => this.save(file, change), { class: "chip" }),
      ],
    );
  }

  private save(path: string, change: Change): void {
    this.project
      .ask(({ edited }) => edited(path, change))
      .then((text) => downloadEdited(path, change, text))
      .catch(({ message }: Error) => this.bench.notify(message));
  }
}
