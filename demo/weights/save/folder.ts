// A saved file can be streamed into a folder. The browser's dialog for choosing a file is of no use:
// it empties the file at once, and that may be the checkpoint that is still to be read.

import { askForFolder, hasFolderDialog } from "../../folder-dialog.js";

export interface NewFile {
  readonly handle: FileSystemFileHandle;
  discard(): Promise<void>;
}

/** A page in another's frame may have the picker, but not use it. */
export const canChooseFolder = (): boolean => hasFolderDialog() && top === self;

async function holds(folder: FileSystemDirectoryHandle, name: string): Promise<boolean> {
  try {
    await folder.getFileHandle(name);
    return true;
  } catch (error) {
    if ((error as Error).name === "NotFoundError") return false;
    // A folder has the name.
    if ((error as Error).name === "TypeMismatchError") return true;
    throw error;
  }
}

async function newFileIn(folder: FileSystemDirectoryHandle, wanted: string): Promise<NewFile> {
  let name = wanted;
  for (let number = 2; await holds(folder, name); number++)
    name = wanted.replace(/(?=\.\w+$)/, `-${number}`);
  return {
    handle: await folder.getFileHandle(name, { create: true }),
    // If it stays, it is empty, and nobody will take it for the checkpoint.
    discard: () => folder.removeEntry(name).catch(() => {}),
  };
}

/** It replaces nothing: a name that is taken gets a number. Undefined if the visitor chooses no folder. */
export async function newFileInChosenFolder(name: string): Promise<NewFile | undefined> {
  try {
    return await newFileIn(await askForFolder("readwrite"), name);
  } catch (error) {
    if ((error as Error).name === "AbortError") return undefined;
    throw error;
  }
}
