// Which project a file belongs to.

import { URI, Utils } from "vscode-uri";
import type { Platform } from "./platform.js";
import type { Root } from "./protocol.js";

const INSTALLED = /\/(site|dist)-packages\//;

/** Editors differ on the case of a drive's letter, on escapes and on a last slash. */
const normalized = (uri: URI): string =>
  uri.with({ path: uri.path.replace(/\/*$/, "/"), query: "", fragment: "" }).toString();

export const uriIn = (root: Root, name: string): string =>
  Utils.joinPath(URI.parse(root.uri), name).toString();

export class Roots {
  /** The innermost first. */
  folders: Root[] = [];

  constructor(private readonly platform: Platform) {}

  changeFolders(added: readonly { uri: string }[], removed: readonly { uri: string }[] = []): void {
    const rootsOf = (all: typeof added) => all.map(({ uri }) => this.rootAt(URI.parse(uri), false));
    const dropped = new Set(rootsOf([...added, ...removed]).map(({ uri }) => uri));
    this.folders = [...this.folders.filter(({ uri }) => !dropped.has(uri)), ...rootsOf(added)].sort(
      (a, b) => b.uri.length - a.uri.length,
    );
  }

  /** Undefined for a file of an installed package, which is not the user's to mend. */
  placeOf(uri: string): { root: Root; name: string } | undefined {
    const file = URI.parse(uri);
    const own = normalized(file);
    const folder = this.folders.find((each) => own.startsWith(each.uri));
    if (INSTALLED.test(own.slice((folder?.uri.length ?? 1) - 1))) return undefined;
    if (folder) return { root: folder, name: decodeURIComponent(own.slice(folder.uri.length, -1)) };
    const root =
      file.scheme === "untitled"
        ? ({ uri: own, isLoose: true, access: "none" } as const)
        : this.rootAt(Utils.dirname(file), true);
    return { root, name: Utils.basename(file) };
  }

  private rootAt(folder: URI, isLoose: boolean): Root {
    const { hasDisk, files } = this.platform;
    const access = hasDisk && folder.scheme === "file" ? "disk" : files ? "editor" : "none";
    return { uri: normalized(folder), isLoose, access };
  }
}
