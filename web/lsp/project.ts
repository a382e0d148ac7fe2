// When one project is checked. An edit is followed at once by a check of the scripts that reach its
// file, and after a pause by a check of them all.

import {
  CancellationTokenSource,
  type CodeAction,
  DiagnosticSeverity,
  type InlayHint,
  Range,
  type RequestType,
} from "vscode-languageserver";
import type { Checker } from "./checker.js";
import type { Display } from "./display.js";
import {
  CHECK,
  DESCRIBE,
  FIX,
  type Marked,
  type Meaning,
  type Shown,
  type Snapshot,
} from "./protocol.js";

const PAUSE_MS = 300;

/** The questions about one snapshot. Each is asked once, and all are cancelled together. */
class Round {
  readonly cancellation = new CancellationTokenSource();
  /** The files that show what this snapshot gives. */
  readonly settled = new Set<string>();
  private readonly answers = new Map<string, Promise<unknown>>();

  constructor(
    readonly snapshot: Snapshot,
    private readonly checker: Checker,
  ) {}

  get isOver(): boolean {
    return this.cancellation.token.isCancellationRequested;
  }

  /** Undefined if the round is over first. */
  async ask<Params, Result>(
    type: RequestType<Params & { snapshot: Snapshot }, Result, void>,
    params: NoInfer<Omit<Params, "snapshot">>,
  ): Promise<Result | undefined> {
    const key = JSON.stringify([type.method, params]);
    const request = { ...(params as Params), snapshot: this.snapshot };
    const asked = this.answers.get(key) ?? this.checker.ask(type, request, this.cancellation.token);
    this.answers.set(key, asked);
    try {
      const answer = (await asked) as Result;
      return this.isOver ? undefined : answer;
    } catch (error) {
      this.answers.delete(key);
      if (this.isOver) return undefined;
      throw error;
    }
  }
}

/** If a check fails, the open programs must not look as if they had passed. */
function unchecked({ files }: Snapshot, error: unknown): Shown[] {
  const diagnostic = {
    range: Range.create(0, 0, 0, 0),
    severity: DiagnosticSeverity.Warning,
    source: "tensorspec",
    code: "unchecked",
    message: `This file was not checked. ${error instanceof Error ? error.message : error}`,
  };
  return files.flatMap(({ name, kind, parts }) =>
    (kind === "data" ? [] : parts).map(({ uri }, i) => ({
      uri,
      name,
      diagnostics: i === 0 ? [diagnostic] : [],
      hints: [],
      parses: true,
    })),
  );
}

export class Project {
  private round: Round | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `owns` is false for a file in another folder of the workspace that lies within this one. */
  constructor(
    private readonly checker: Checker,
    private readonly display: Display,
    private readonly owns: (name: string) => boolean,
  ) {}

  /** Something has changed: perhaps the open program `edited`. */
  restart(snapshot: Snapshot, edited?: string): void {
    this.stop();
    const round = new Round(snapshot, this.checker);
    this.round = round;
    if (edited !== undefined) void this.check(round, edited);
    this.timer = setTimeout(() => this.check(round), PAUSE_MS);
  }

  close(): void {
    this.stop();
    this.display.keepOnly(new Set());
  }

  /** Once they are up to date. `uri` is that of the file `name`, or of one of its cells. */
  async shownAt(uri: string, name: string): Promise<{ diagnostics: Marked[]; hints: InlayHint[] }> {
    for (let { round } = this; round && !round.settled.has(name); { round } = this) {
      if (!round.snapshot.files.some((file) => file.name === name)) break;
      await this.check(round, name);
      if (!round.isOver) break;
    }
    return this.display.at(uri);
  }

  async meaningsIn(name: string): Promise<Meaning[]> {
    return (await this.round?.ask(DESCRIBE, { name })) ?? [];
  }

  async fixesFor(uri: string, diagnostic: Marked): Promise<CodeAction[]> {
    return (await this.round?.ask(FIX, { uri, diagnostic })) ?? [];
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.round?.cancellation.cancel();
    this.round = undefined;
  }

  /** With no `name`, it checks everything. */
  private async check(round: Round, name?: string): Promise<void> {
    const { snapshot, settled } = round;
    const answer = await round
      .ask(CHECK, { focus: name === undefined ? undefined : [name] })
      .catch((error) => unchecked(snapshot, error));
    if (!answer) return;
    const own = answer.filter((shown) => this.owns(shown.name));
    // A check of everything has the last word, whichever ends first.
    const news = name === undefined ? own : own.filter((shown) => !settled.has(shown.name));
    if (name === undefined) this.display.keepOnly(new Set(own.map(({ uri }) => uri)));
    this.display.show(
      news,
      snapshot.files.flatMap(({ parts }) => parts),
    );
    for (const shown of news) settled.add(shown.name);
  }
}
