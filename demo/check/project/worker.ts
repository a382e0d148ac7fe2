// Opens and checks one project.

import { expose } from "comlink";
import { checkProject, decodeText } from "tensorspec/project";
import { wordsFor } from "../../faults.js";
import type { Change, Edits } from "./kept.js";
import { type Report, reportOf } from "./report.js";
import { type Fetch, Store } from "./store.js";
import { codeIn, editedText, withNewlines } from "./texts.js";

const LARGEST_SHOWN = 2e6;
const LARGEST_NOTEBOOK = 100e6;
const BOM = [0xef, 0xbb, 0xbf];

let store: Store;
let running = new AbortController();

async function textOf(path: string, mostBytes = Infinity): Promise<string> {
  const file = store.files.get(path) ?? new Blob();
  if (file.size > mostBytes) throw new Error(`${path} is too large to show.`);
  const bytes = await file.arrayBuffer().catch(({ message }: Error) => {
    throw new Error(`${path} cannot be read: ${message}`);
  });
  return decodeText(new Uint8Array(bytes), path);
}

/** Only an error's message crosses to the page. */
const plainly = <T>(work: () => Promise<T>): Promise<T> =>
  store.use(work).catch((error) => {
    throw new Error(wordsFor(error));
  });

const service = {
  /** `name` is given if the files turn out to be a zip. */
  async open(given: string[], fetch: Fetch): Promise<{ name?: string; paths: string[] }> {
    store = new Store(given, fetch);
    return { name: await store.unzip(), paths: [...store.files.keys()] };
  },

  /** It aborts the check before it. */
  check(edits: Edits): Promise<Report> {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    return plainly(async () => {
      const files: Record<string, Blob | string> = Object.fromEntries(store.files);
      for (const [path, change] of edits) files[path] = editedText(await textOf(path), change);
      return reportOf(await checkProject(files, { signal }), edits);
    });
  },

  /** For the editor. */
  read: (path: string): Promise<string> =>
    plainly(async () => {
      if (!/\.ipynb$/i.test(path)) return withNewlines(await textOf(path, LARGEST_SHOWN));
      const json = await textOf(path, LARGEST_NOTEBOOK);
      return codeIn(json) ?? withNewlines(await textOf(path, LARGEST_SHOWN));
    }),

  /** For the disk. */
  edited: (path: string, change: Change): Promise<string> =>
    plainly(async () => {
      const text = editedText(await textOf(path), change);
      const start = await store.files.get(path)?.slice(0, BOM.length).arrayBuffer();
      return String(start && new Uint8Array(start)) === String(BOM) ? `\ufeff${text}` : text;
    }),
};

export type Service = typeof service;

expose(service);
