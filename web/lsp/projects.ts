// The projects that are being checked: each folder of the workspace, and that of any other open program.

import type { Connection } from "vscode-languageserver";
import { Checker } from "./checker.js";
import { Display } from "./display.js";
import { Documents } from "./documents.js";
import type { Platform } from "./platform.js";
import type { OpenFile, Root } from "./protocol.js";
import { Roots } from "./roots.js";
import { Schedule } from "./schedule.js";
import { DEFAULT_SETTINGS, withChanges } from "./settings.js";

/** The checker reads no larger settings, so there is no use in copying them at every key. */
const isSmall = ({ parts }: OpenFile): boolean => parts.every(({ text }) => text.length <= 2 ** 20);

export class Projects {
  readonly documents: Documents;
  readonly roots: Roots;
  private readonly checker: Checker;
  private readonly byRoot = new Map<string, Schedule>();
  private settings = DEFAULT_SETTINGS;

  constructor(
    private readonly connection: Connection,
    platform: Platform,
    private readonly refreshHints: () => void,
  ) {
    this.roots = new Roots(platform);
    this.documents = new Documents(connection, (uri) => {
      const place = this.roots.placeOf(uri);
      if (place) this.restart(place.root, place.name);
    });
    this.checker = new Checker(platform, {
      onStale: (root) => this.reread(({ uri }) => uri === root),
      onDeath: (reason) => connection.console.error(`The checker stopped. ${reason}`),
    });
  }

  /** The project of an open program or of one of its cells, and the program's name in it. */
  find(uri: string): { project: Schedule; name: string } | undefined {
    const place = this.roots.placeOf(this.documents.fileOf(uri));
    const project = place && this.byRoot.get(place.root.uri);
    const isProgram = this.openFiles().some(
      ({ kind, parts }) => kind !== "data" && parts.some((part) => part.uri === uri),
    );
    return project && isProgram ? { project, name: place.name } : undefined;
  }

  configure(sent: unknown): void {
    this.settings = withChanges(this.settings, sent);
  }

  /** These files have been saved, made or removed. */
  changedOnDisk(uris: readonly string[]): void {
    const roots = new Set(uris.map((uri) => this.roots.placeOf(uri)?.root.uri));
    this.reread(({ uri }) => roots.has(uri));
  }

  /** Reads the saved files again, and checks them. */
  reread(isStale: (root: Root) => boolean = () => true): void {
    const roots = [...this.roots.outermost(), ...this.openFiles().map(({ root }) => root)];
    const byUri = new Map(roots.map((root) => [root.uri, root]));
    for (const uri of this.byRoot.keys()) if (!byUri.has(uri)) this.close(uri);
    for (const root of [...byUri.values()].filter(isStale)) {
      this.checker.forget(root.uri);
      this.restart(root);
    }
  }

  stop(): void {
    for (const uri of this.byRoot.keys()) this.close(uri);
    this.checker.stop();
  }

  private openFiles(): (OpenFile & { root: Root })[] {
    return this.documents.list().flatMap(({ uri, ...file }) => {
      const place = this.roots.placeOf(uri);
      return place ? { ...file, ...place } : [];
    });
  }

  private restart(root: Root, edited?: string): void {
    const files = this.openFiles().filter(
      (file) => file.root.uri === root.uri && (file.kind !== "data" || isSmall(file)),
    );
    const programs = files.filter(({ kind }) => kind !== "data").map(({ name }) => name);
    if (root.isLoose && programs.length === 0) {
      this.close(root.uri);
      return;
    }
    const project = this.byRoot.get(root.uri) ?? this.open(root);
    const focus = programs.find((name) => name === edited);
    project.restart({ root, files, settings: this.settings }, focus);
  }

  private open(root: Root): Schedule {
    const project = new Schedule(this.checker, new Display(this.connection, this.refreshHints));
    this.byRoot.set(root.uri, project);
    return project;
  }

  private close(root: string): void {
    this.byRoot.get(root)?.close();
    this.byRoot.delete(root);
    this.checker.forget(root);
  }
}
