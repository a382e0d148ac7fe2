// Where a saved file goes: straight to the disk if the browser can do that, or else to a download.

/** A download is held whole by the browser. */
export const LARGEST_DOWNLOAD = 2e9;

type Handle = FileSystemFileHandle & { remove?(): Promise<void> };

const browser = globalThis as {
  showSaveFilePicker?(options: { suggestedName: string }): Promise<Handle>;
};

/** A page in another's frame may have the picker, but not use it. */
export const canStream = (): boolean => browser.showSaveFilePicker !== undefined && top === self;

/** Undefined if the visitor chooses none. */
export async function chooseFile(suggestedName: string): Promise<Handle | undefined> {
  try {
    return await browser.showSaveFilePicker?.({ suggestedName });
  } catch (error) {
    if ((error as Error).name === "AbortError") return undefined;
    throw error;
  }
}

/** Choosing a file has already made it, empty. */
export async function discard(handle: Handle): Promise<void> {
  try {
    if ((await handle.getFile()).size === 0) await handle.remove?.();
  } catch {
    // Nobody will take an empty file for the checkpoint.
  }
}
