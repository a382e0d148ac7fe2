// An editor, as far as the language server can tell.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";

const EVERYTHING = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };

export class Editor {
  /** The latest diagnostics of each URI, and every message that brought some. */
  published = new Map();
  history = [];
  logs = [];
  refreshes = 0;
  texts = new Map();
  versions = new Map();
  news = new EventEmitter();

  constructor(
    readonly folder,
    command,
    env = {},
  ) {
    const [program, ...args] = command;
    this.process = spawn(program, args, { cwd: folder, env: { ...process.env, ...env } });
    this.connection = createMessageConnection(this.process.stdout, this.process.stdin);
    const on = (method, handle) => (params) => {
      handle(params);
      this.news.emit("news", method);
      return null;
    };
    const diagnosed = (message) => {
      this.published.set(message.uri, message);
      this.history.push(message);
    };
    this.connection.onNotification("textDocument/publishDiagnostics", on("diagnostics", diagnosed));
    this.connection.onNotification(
      "window/logMessage",
      on("log", ({ message }) => this.logs.push(message)),
    );
    this.connection.onRequest(
      "workspace/inlayHint/refresh",
      on("refresh", () => this.refreshes++),
    );
    this.connection.listen();
  }

  async initialize(params = {}) {
    const answer = await this.ask("initialize", {
      processId: null,
      rootUri: this.uriOf(""),
      capabilities: {
        workspace: { inlayHint: { refreshSupport: true }, workspaceFolders: true },
        textDocument: { hover: { contentFormat: ["plaintext"] } },
      },
      ...params,
    });
    this.tell("initialized", {});
    return answer;
  }

  ask = (method, params) => this.connection.sendRequest(method, params);
  tell = (method, params) => void this.connection.sendNotification(method, params);

  /** A name with a scheme is a URI already. */
  uriOf = (name) =>
    /^[\w-]+:/.test(name) ? name : pathToFileURL(path.join(this.folder, name)).href;

  /** A document as it is opened. */
  item(name, text = readFileSync(path.join(this.folder, name), "utf8"), languageId = "python") {
    const uri = this.uriOf(name);
    this.texts.set(uri, text);
    this.versions.set(uri, 1);
    return { uri, languageId, version: 1, text };
  }

  open(name, text, languageId) {
    this.tell("textDocument/didOpen", { textDocument: this.item(name, text, languageId) });
  }

  close(name) {
    this.versions.delete(this.uriOf(name));
    this.tell("textDocument/didClose", { textDocument: { uri: this.uriOf(name) } });
  }

  /** Of the first place where the text stands. */
  rangeOf(name, part) {
    const text =
      this.texts.get(this.uriOf(name)) ?? readFileSync(path.join(this.folder, name), "utf8");
    const start = text.indexOf(part);
    if (start < 0) throw new Error(`${name} has no ${part}`);
    const positionAt = (offset) => {
      const lines = text.slice(0, offset).split(/\r\n?|\n/);
      return { line: lines.length - 1, character: lines.at(-1).length };
    };
    return { start: positionAt(start), end: positionAt(start + part.length) };
  }

  /** An edit, as the protocol has it. */
  change(name, part, text) {
    const uri = this.uriOf(name);
    const changes = [{ range: this.rangeOf(name, part), text }];
    this.texts.set(
      uri,
      this.texts.get(uri).replace(part, () => text),
    );
    this.versions.set(uri, this.versions.get(uri) + 1);
    return { document: { uri, version: this.versions.get(uri) }, changes };
  }

  replace(name, part, text) {
    const { document, changes } = this.change(name, part, text);
    this.tell("textDocument/didChange", { textDocument: document, contentChanges: changes });
  }

  /** Waits for the server to say something that makes this true, and gives its value. */
  async until(condition) {
    while (!condition()) await once(this.news, "news");
    return condition();
  }

  /** Those of the document's present version, once they pass the test. */
  diagnostics(name, test = () => true) {
    const uri = this.uriOf(name);
    return this.until(() => {
      const { version, diagnostics } = this.published.get(uri) ?? {};
      return diagnostics && version === this.versions.get(uri) && test(diagnostics) && diagnostics;
    });
  }

  rawHints(name, range = EVERYTHING) {
    return this.ask("textDocument/inlayHint", { textDocument: { uri: this.uriOf(name) }, range });
  }

  /** By line, from 1. */
  async hints(name) {
    const hints = await this.rawHints(name);
    return Object.fromEntries(hints.map(({ position, label }) => [position.line + 1, label]));
  }

  /** Over the first character of `part`. */
  async hover(name, part) {
    const position = this.rangeOf(name, part).start;
    const answer = await this.ask("textDocument/hover", {
      textDocument: { uri: this.uriOf(name) },
      position,
    });
    return answer?.contents.value;
  }

  actions(name, part) {
    return this.ask("textDocument/codeAction", {
      textDocument: { uri: this.uriOf(name) },
      range: this.rangeOf(name, part),
      context: { diagnostics: [] },
    });
  }

  async quit() {
    const closed = once(this.process, "close");
    await this.ask("shutdown");
    this.tell("exit");
    const [status] = await closed;
    this.connection.dispose();
    return status;
  }
}
