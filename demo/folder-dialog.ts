// The browser's dialog for choosing a folder, which only Chromium has.

import type { DirectoryHandle } from "./walk.js";

type Chosen = FileSystemDirectoryHandle & DirectoryHandle;

declare const showDirectoryPicker: (options: { mode: "read" | "readwrite" }) => Promise<Chosen>;

export const hasFolderDialog = (): boolean => typeof showDirectoryPicker !== "undefined";

export const askForFolder = (mode: "read" | "readwrite"): Promise<Chosen> =>
  showDirectoryPicker({ mode });
