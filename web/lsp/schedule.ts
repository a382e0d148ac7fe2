// When one project is checked. An edit is followed at once by a check of the scripts that reach its
// file, and after a pause by a check of them all.

import {
  CancellationTokenSource,
  type CodeAction,
  DiagnosticSeverity,
  Range,
  type RequestType,
} from "vscode-languageserver";
import type { Checker } from "./checker.js";
import type { Display } from "./display.js";
import {
  CHECK,
  DESCRIBE,
  type DocumentView,
  FIX,
  type HoverText,
  type OwnDiagnostic,
  type Snapshot,
} from "./protocol.js";

const PAUSE_MS = 300;

const documentsOf = ({ files }: Snapshot) => files.flatMap(({ parts }) => parts);

const versionOf = (uri: string, snapshot: Snapshot) =>
  documentsOf(snapshot).find((document) => document.uri === uri)?.version;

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
function unchecked({ files }: Snapshot, error: unknown): DocumentView[] {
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
      unparsed: [],
    })),
  );
}

export class Schedule {
  private round: Round | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly checker: Checker,
    private readonly display: Display,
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
    this.display.keepOnly([]);
  }

  /** Once it is up to date. `uri` is that of the file `name`, or of one of its cells. */
  async viewOf(uri: string, name: string): Promise<ReturnType<Display["at"]>> {
    await this.inLatestRound(
      (round) => (round.settled.has(name) ? undefined : this.check(round, name)),
      ({ files }) => files.some((file) => file.name === name),
    );
    return this.display.at(uri);
  }

  /** Empty if the document is edited first. */
  async hoverTextsIn(uri: string, name: string): Promise<HoverText[]> {
    return (
      (await this.inLatestRound((round) => round.ask(DESCRIBE, { name }), this.stillHas(uri))) ?? []
    );
  }

  async fixesFor(uri: string, diagnostic: OwnDiagnostic): Promise<CodeAction[]> {
    return (
      (await this.inLatestRound(
        (round) => round.ask(FIX, { uri, diagnostic }),
        this.stillHas(uri),
      )) ?? []
    );
  }

  private stillHas(uri: string): (snapshot: Snapshot) => boolean {
    const version = this.round && versionOf(uri, this.round.snapshot);
    return (snapshot) => versionOf(uri, snapshot) === version;
  }

  /** A round may end for another file's sake, so the work starts again for as long as it is wanted. */
  private async inLatestRound<T>(
    work: (round: Round) => Promise<T> | undefined,
    isWanted: (snapshot: Snapshot) => boolean,
  ): Promise<T | undefined> {
    while (this.round && isWanted(this.round.snapshot)) {
      const { round } = this;
      const answer = await work(round);
      if (!round.isOver) return answer;
    }
    return undefined;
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
    // A check of everything has the last word, whichever ends first.
    const news = name === undefined ? answer : answer.filter((view) => !settled.has(view.name));
    if (name === undefined) this.display.keepOnly(answer);
    this.display.show(news, documentsOf(snapshot));
    for (const view of news) settled.add(view.name);
  }
}
