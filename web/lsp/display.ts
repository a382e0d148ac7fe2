import type { Connection, InlayHint } from "vscode-languageserver";
import { type Hinted, withEarlierHints } from "./half-typed.js";
import type { Marked, Part, Shown } from "./protocol.js";

interface State {
  /** Undefined if the document is not open. */
  version: number | undefined;
  diagnostics: Marked[];
  hints: InlayHint[];
  lastParsed: Hinted | undefined;
}

const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/** What the editor has been told of one project. It is told only what is new. */
export class Display {
  private readonly states = new Map<string, State>();

  constructor(
    private readonly connection: Pick<Connection, "sendDiagnostics">,
    private readonly refreshHints: () => void,
  ) {}

  at(uri: string): Pick<State, "diagnostics" | "hints"> {
    return this.states.get(uri) ?? { diagnostics: [], hints: [] };
  }

  /** `parts` are the open documents, as they were checked. */
  show(all: readonly Shown[], parts: readonly Part[]): void {
    const partAt = new Map(parts.map((part) => [part.uri, part]));
    const changes = all.map((shown) => this.update(shown, partAt.get(shown.uri)));
    if (changes.includes("hints")) this.refreshHints();
  }

  keepOnly(uris: ReadonlySet<string>): void {
    for (const [uri, { diagnostics }] of this.states) {
      if (uris.has(uri)) continue;
      this.states.delete(uri);
      if (diagnostics.length > 0) void this.connection.sendDiagnostics({ uri, diagnostics: [] });
    }
  }

  /** Gives "hints" if they changed with no edit, since the editor would not then ask again. */
  private update(shown: Shown, part: Part | undefined): "hints" | undefined {
    const { uri, diagnostics, parses } = shown;
    const before = this.states.get(uri);
    const version = part?.version;
    const now = part && { text: part.text, hints: shown.hints };
    const lastParsed = parses || !now ? now : before?.lastParsed;
    const hints = now && lastParsed && !parses ? withEarlierHints(now, lastParsed) : shown.hints;
    this.states.set(uri, { version, diagnostics, hints, lastParsed });
    if (version !== before?.version || differ(diagnostics, before?.diagnostics ?? []))
      void this.connection.sendDiagnostics({ uri, version, diagnostics });
    return part && version === before?.version && differ(hints, before?.hints)
      ? "hints"
      : undefined;
  }
}
