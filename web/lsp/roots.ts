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
  private folders: Root[] = [];

  constructor(private readonly platform: Platform) {}

  changeFolders(added: readonly { uri: string }[], removed: readonly { uri: string }[] = []): void {
    const rootsOf = (all: typeof added) => all.map(({ uri }) => this.rootAt(URI.parse(uri), false));
    const dropped = new Set(rootsOf([...added, ...removed]).map(({ uri }) => uri));
    this.folders = [...this.folders.filter(({ uri }) => !dropped.has(uri)), ...rootsOf(added)];
  }

  /** A folder within another is a part of that one's project, whose scripts may import it. */
  outermost(): Root[] {
    return this.folders.filter(
      (folder) =>
        !this.folders.some((other) => other !== folder && folder.uri.startsWith(other.uri)),
    );
  }

  /** Undefined for a file of an installed package, which is not the user's to mend. */
  placeOf(uri: string): { root: Root; name: string } | undefined {
    const file = URI.parse(uri);
    const place =
      this.inFolder(file, (each) => each) ?? this.inFolder(file, this.platform.withoutLinks);
    return INSTALLED.test(`/${place?.name ?? file.path}`) ? undefined : (place ?? this.loose(file));
  }

  private inFolder(file: URI, spell?: (uri: URI) => URI): { root: Root; name: string } | undefined {
    if (!spell) return undefined;
    const own = normalized(spell(file));
    for (const root of this.outermost()) {
      const folder = normalized(spell(URI.parse(root.uri)));
      if (own.startsWith(folder))
        return { root, name: decodeURIComponent(own.slice(folder.length, -1)) };
    }
    return undefined;
  }

  private loose(file: URI): { root: Root; name: string } {
    const root =
      file.scheme === "untitled"
        ? ({ uri: normalized(file), isLoose: true, access: "none" } as const)
        : this.rootAt(Utils.dirname(file), true);
    return { root, name: Utils.basename(file) };
  }

  private rootAt(folder: URI, isLoose: boolean): Root {
    const { hasDisk, files } = this.platform;
    const access = hasDisk && folder.scheme === "file" ? "disk" : files ? "editor" : "none";
    return { uri: normalized(folder), isLoose, access };
  }
}
