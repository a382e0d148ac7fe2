// Takes files and folders that are chosen or dropped.

import { type Attributes, type Child, fill, h } from "./dom.js";
import { counted } from "./figures.js";
import { askForFolder, hasFolderDialog } from "./folder-dialog.js";
import { type Listing, listingOf, requireFewEnough } from "./paths.js";
import {
  type Found,
  folderOfEntry,
  folderOfHandle,
  type GetFile,
  type Progress,
  walk,
} from "./walk.js";

export type { GetFile };
export type Picked = Listing<GetFile>;

// The browser's refusal looks like the visitor's Cancel, but comes at once.
const QUICKEST_CANCEL_MS = 300;
const PROMPT = "or drop them anywhere";

const atHand = (file: File): Found => [file.webkitRelativePath || file.name, async () => file];

async function dropped({ items }: DataTransfer, onProgress: Progress): Promise<Found[]> {
  // The items are gone once the event is over, so nothing is awaited until all are taken.
  const found = Array.from(items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory)
      return walk(folderOfEntry(entry as FileSystemDirectoryEntry), onProgress);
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
          ? "The browser could not list that folder. Try a zip of it."
          : (error as Error).message;
      if (latest === find) fill(problem, words);
    }
    if (latest !== find) return;
    fill(prompt, PROMPT);
    if (picked?.files.size) onPicked(picked);
  }

  let isBrowsingRefused = false;

  /** The input would make a File of everything in .git and .venv, and freeze the page meanwhile. */
  async function browse(event: MouseEvent): Promise<void> {
    if (!hasFolderDialog() || isBrowsingRefused) return;
    event.preventDefault();
    const [input, start] = [event.target as HTMLInputElement, performance.now()];
    const handle = await askForFolder("read").catch(() => undefined);
    if (handle) return take((onProgress) => walk(folderOfHandle(handle), onProgress));
    isBrowsingRefused = performance.now() - start < QUICKEST_CANCEL_MS;
    // Not within the first click, which an input would ignore.
    if (isBrowsingRefused) setTimeout(() => input.click());
  }

  function chooser(label: string, attributes: Attributes): HTMLElement {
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
    chooser("Choose a folder", { webkitdirectory: true, onclick: browse }),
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
