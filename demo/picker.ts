// Takes files and folders that are chosen or dropped.

import { type Child, fill, h } from "./dom.js";
import { counted } from "./figures.js";
import {
  isToolsFolder,
  type Listing,
  listingOf,
  marksEnvironment,
  requireFewEnough,
} from "./paths.js";

/** Getting a dropped folder's File is slow, so only those that are wanted should be asked for. */
export type GetFile = () => Promise<File>;
export type Picked = Listing<GetFile>;

type Found = [path: string, get: GetFile];
type Progress = (count: number) => void;

const PROMPT = "or drop them anywhere";

const atHand = (file: File): Found => [file.webkitRelativePath || file.name, async () => file];

/** Chromium gives a hundred entries at a time. */
async function entriesIn(folder: FileSystemDirectoryEntry, onProgress: Progress) {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return entries;
    for (const entry of batch) entries.push(entry);
    onProgress(entries.length);
  }
}

/** It never enters a folder such as .git or .venv. */
async function walk(top: FileSystemDirectoryEntry, onProgress: Progress): Promise<Found[]> {
  const found: Found[] = [];
  const folders = [top];
  for (const folder of folders) {
    const entries = await entriesIn(folder, (count) => onProgress(found.length + count));
    if (folder !== top && entries.some(({ name }) => marksEnvironment(name))) continue;
    for (const entry of entries) {
      const get = () =>
        new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
      if (entry.isFile) found.push([entry.fullPath.slice(1), get]);
      else if (!isToolsFolder(entry.name)) folders.push(entry as FileSystemDirectoryEntry);
    }
  }
  return found;
}

async function dropped({ items }: DataTransfer, onProgress: Progress): Promise<Found[]> {
  // The items are gone once the event is over, so nothing is awaited until all are taken.
  const found = Array.from(items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return walk(entry as FileSystemDirectoryEntry, onProgress);
    return file ? [atHand(file)] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Files that are named by their paths, which is how `openTensors` takes a folder. */
export function namedFiles(files: Iterable<readonly [string, GetFile]>): Promise<File[]> {
  return Promise.all(Array.from(files, async ([path, get]) => new File([await get()], path)));
}

/** It takes a drop anywhere, while it is on the page. `extras` end its row. */
export function picker(onPicked: (picked: Picked) => void, ...extras: Child[]): HTMLElement {
  const prompt = h("span", {}, PROMPT);
  const problem = h("strong", { role: "alert" });
  let latest: unknown;

  async function take(find: (onProgress: Progress) => Found[] | Promise<Found[]>): Promise<void> {
    latest = find;
    fill(problem);
    let picked: Picked | undefined;
    try {
      const found = await find((count) => {
        if (latest !== find) throw new Error("Something else was picked.");
        requireFewEnough(count);
        fill(prompt, `Listing ${counted(count, "file")}…`);
      });
      picked = listingOf(found);
      if (picked.files.size === 0) fill(problem, "There is no file to open in that.");
    } catch (error) {
      const words =
        error instanceof DOMException
          ? "The browser could not list that folder. Try “Choose a folder”."
          : (error as Error).message;
      if (latest === find) fill(problem, words);
    }
    if (latest !== find) return;
    fill(prompt, PROMPT);
    if (picked?.files.size) onPicked(picked);
  }

  function chooser(label: string, attributes: Record<string, string | boolean>): HTMLElement {
    const input = h("input", {
      type: "file",
      ...attributes,
      onchange() {
        const found = Array.from(input.files ?? [], atHand);
        // Otherwise, choosing the same file again would be no change.
        input.value = "";
        take(() => found);
      },
    });
    return h("label", {}, input, label);
  }

  const element = h(
    "div",
    { class: "row drop" },
    chooser("Choose files", {
      multiple: true,
      "aria-label": "Drop a file anywhere, or choose files",
    }),
    chooser("Choose a folder", { webkitdirectory: true }),
    prompt,
    extras,
    problem,
  );

  // Dragged text is left to the fields. Files are taken before an editor could insert them.
  const onFiles = (type: "dragover" | "drop", use?: (data: DataTransfer) => void) =>
    addEventListener(
      type,
      (event) => {
        if (!element.isConnected || !event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        use?.(event.dataTransfer);
      },
      { capture: true },
    );
  onFiles("dragover");
  onFiles("drop", (data) => take((onProgress) => dropped(data, onProgress)));
  return element;
}
