// The page's side of a project's worker.

import { proxy, type Remote, wrap } from "comlink";
import { counted } from "../../figures.js";
import type { GetFile, Picked } from "../../picker.js";
import { isCode, isText } from "./kinds.js";
import type { Service } from "./worker.js";

const LARGEST_COPIED = 2e6;

export class NotLoaded extends Error {}

/** A File can't be read once it has changed on disk, as code does while it is worked on. */
async function lasting(path: string, get: GetFile): Promise<Blob> {
  const file = await get();
  const isCopied = isCode(path) || (isText(path) && file.size <= LARGEST_COPIED);
  return isCopied ? new Blob([await file.arrayBuffer()]) : file;
}

export class Project {
  readonly id = Math.random().toString(36).slice(2, 10);
  name: string;
  paths: readonly string[] = [];
  private readonly fetched = new Map<string, Promise<Blob | null>>();
  private running:
    | { worker: Worker; service: Promise<Remote<Service>>; failure: Promise<never> }
    | undefined;

  constructor(private readonly picked: Picked) {
    const paths = [...picked.files.keys()].sort();
    const main = paths.find(isCode) ?? paths[0];
    const others = paths.length > 1 ? ` and ${counted(paths.length - 1, "more file")}` : "";
    this.name = picked.folder ?? main + others;
  }

  /** Starts the worker, if it is not running. */
  ask<T>(question: (service: Remote<Service>) => Promise<T>): Promise<T> {
    this.running ??= this.start();
    return Promise.race([this.running.service.then(question), this.running.failure]);
  }

  /** Ends its work, and frees its memory. Questions that are under way get no answer. */
  stop(): void {
    this.running?.worker.terminate();
    this.running = undefined;
  }

  private start() {
    const worker = new Worker(new URL("project-worker.js", document.baseURI), { type: "module" });
    const failure = new Promise<never>((_, reject) => {
      worker.onerror = () => reject(new NotLoaded());
    });
    const remote = wrap<Service>(worker);
    const fetch = proxy((paths: string[]) => Promise.all(paths.map((path) => this.fetch(path))));
    const service = remote.open([...this.picked.files.keys()], fetch).then(({ name, paths }) => {
      Object.assign(this, { name: name ?? this.name, paths });
      return remote;
    });
    return { worker, service, failure };
  }

  private fetch(path: string): Promise<Blob | null> {
    const get = this.picked.files.get(path) as GetFile;
    const file = this.fetched.get(path) ?? lasting(path, get).catch(() => null);
    this.fetched.set(path, file);
    return file;
  }
}
