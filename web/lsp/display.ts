import type { Connection, InlayHint } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { type Checked, HintKeeper } from "./half-typed.js";
import type { DocumentView, OpenDocument, OwnDiagnostic } from "./protocol.js";

interface State {
  view: DocumentView;
  /** Undefined if it is not open. */
  document: OpenDocument | undefined;
}

const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/** An open file has the editor's spelling of its URI, and a closed one has ours. */
const keyOf = (uri: string): string => URI.parse(uri).toString();

/** What the editor has been told of one project. It is told only what is new. */
export class Display {
  private readonly states = new Map<string, State>();
  private readonly keeper = new HintKeeper();
  private hints = new Map<string, InlayHint[]>();

  constructor(
    private readonly connection: Pick<Connection, "sendDiagnostics">,
    private readonly refreshHints: () => void,
  ) {}

  at(uri: string): { diagnostics: OwnDiagnostic[]; hints: InlayHint[] } {
    const { diagnostics = [] } = this.states.get(keyOf(uri))?.view ?? {};
    return { diagnostics, hints: this.hints.get(uri) ?? [] };
  }

  /** `open` has the documents as they were checked. */
  show(views: readonly DocumentView[], open: readonly OpenDocument[]): void {
    const documents = new Map(open.map((each) => [each.uri, each]));
    const unedited = open.filter(
      ({ uri, version }) => this.states.get(keyOf(uri))?.document?.version === version,
    );
    for (const view of views) this.publish({ view, document: documents.get(view.uri) });

    const checked = new Map<string, Checked>();
    for (const { view, document } of this.states.values()) {
      if (document && documents.has(view.uri))
        checked.set(view.uri, { ...view, text: document.text });
    }
    const before = this.hints;
    this.hints = this.keeper.hintsFor(checked);
    // After an edit, the editor asks for that document's hints by itself.
    if (unedited.some(({ uri }) => differ(this.hints.get(uri), before.get(uri))))
      this.refreshHints();
  }

  keepOnly(views: readonly DocumentView[]): void {
    const kept = new Set(views.map(({ uri }) => keyOf(uri)));
    for (const key of this.states.keys()) if (!kept.has(key)) this.clear(key);
  }

  private publish(state: State): void {
    const { uri, diagnostics } = state.view;
    const key = keyOf(uri);
    if (this.states.get(key)?.view.uri !== uri) this.clear(key);
    const before = this.states.get(key);
    const version = state.document?.version;
    this.states.set(key, state);
    if (
      version !== before?.document?.version ||
      differ(diagnostics, before?.view.diagnostics ?? [])
    )
      void this.connection.sendDiagnostics({ uri, version, diagnostics });
  }

  private clear(key: string): void {
    const { view } = this.states.get(key) ?? {};
    this.states.delete(key);
    if (view?.diagnostics.length)
      void this.connection.sendDiagnostics({ uri: view.uri, diagnostics: [] });
  }
}
