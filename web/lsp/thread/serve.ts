// The thread that checks. It answers in the protocol's terms, so that the server has little to do.

import {
  CancellationSenderStrategy,
  type CancellationToken,
  createMessageConnection,
  type MessageConnection,
  SharedArrayReceiverStrategy,
} from "vscode-languageserver";
import { URI } from "vscode-uri";
import { type EditorFiles, type EditorState, LiveProject } from "#editor";
import {
  CHECK,
  DESCRIBE,
  FIX,
  LIST,
  READ,
  type Root,
  type Snapshot,
  STALE,
  type Transports,
} from "../protocol.js";
import { uriIn } from "../roots.js";
import { fixAction, ignoreAction } from "./actions.js";
import { hoverTextsIn } from "./hover-texts.js";
import { contentOf, Places } from "./places.js";
import { viewsOf } from "./views.js";

const stateOf = ({ files }: Snapshot, token: CancellationToken): EditorState => ({
  buffers: new Map(files.map((file) => [file.name, contentOf(file)])),
  programs: files.filter(({ kind }) => kind !== "data").map(({ name }) => name),
  isCancelled: () => token.isCancellationRequested,
});

/** Gives the connection, on which the thread may serve other things too. */
export function serveChecks({ reader, writer }: Transports): MessageConnection {
  const connection = createMessageConnection(reader, writer, undefined, {
    cancellationStrategy: {
      receiver: new SharedArrayReceiverStrategy(),
      sender: CancellationSenderStrategy.Message,
    },
  });
  const projects = new Map<string, LiveProject>();

  function forget(root: string): void {
    projects.get(root)?.close();
    projects.delete(root);
  }

  function sourceOf(root: Root): string | EditorFiles | undefined {
    if (root.access === "none") return undefined;
    if (root.access === "disk") return URI.parse(root.uri).fsPath;
    return {
      list: (name) => connection.sendRequest(LIST, { uri: uriIn(root, name) }),
      read: (name, mostBytes) =>
        connection.sendRequest(READ, { uri: uriIn(root, name), mostBytes }),
    };
  }

  function projectOf({ root, settings }: Snapshot): LiveProject {
    const project =
      projects.get(root.uri) ??
      new LiveProject(sourceOf(root), {
        isLoose: root.isLoose,
        sitePackages: settings.sitePackages,
        onChange() {
          forget(root.uri);
          void connection.sendNotification(STALE, { root: root.uri });
        },
      });
    // A folder that is missing can't be watched, and may be there the next time.
    if (project.hasSavedFiles) projects.set(root.uri, project);
    return project;
  }

  connection.onNotification(STALE, ({ root }) => forget(root));

  connection.onRequest(CHECK, async ({ snapshot, focus }, token) => {
    const state = stateOf(snapshot, token);
    const files = focus ?? (snapshot.root.isLoose ? state.programs : undefined);
    return viewsOf(await projectOf(snapshot).check(state, files), snapshot);
  });

  connection.onRequest(DESCRIBE, async ({ snapshot, name }, token) =>
    hoverTextsIn(await projectOf(snapshot).watch(stateOf(snapshot, token), name), name, snapshot),
  );

  connection.onRequest(FIX, async ({ snapshot, uri, diagnostic }, token) => {
    const { data } = diagnostic;
    const found =
      data?.mayHaveFix && (await projectOf(snapshot).fixFor(stateOf(snapshot, token), data));
    return [
      found && fixAction(found.fix, diagnostic, uri, new Places(snapshot, found.sources)),
      ignoreAction(diagnostic, uri, snapshot),
    ].filter((action) => !!action);
  });

  connection.listen();
  return connection;
}
