// Reads through the editor, as for a repository that is open in a browser.

import { FileType, Uri, workspace } from "vscode";
import type { EditorFiles } from "#editor";

const orNull = <T>(work: () => Promise<T>): Promise<T | null> => work().catch(() => null);

export const editorFiles: EditorFiles = {
  list: (uri) =>
    orNull(async () => {
      const items = await workspace.fs.readDirectory(Uri.parse(uri));
      // A link may lead out of the project.
      return items
        .filter(([, type]) => type === FileType.File || type === FileType.Directory)
        .map(([name, type]): [string, boolean] => [name, type === FileType.Directory]);
    }),
  read: (uri, mostBytes) =>
    orNull(async () => {
      const { type, size } = await workspace.fs.stat(Uri.parse(uri));
      return type & FileType.File && size <= mostBytes
        ? workspace.fs.readFile(Uri.parse(uri))
        : null;
    }),
};
