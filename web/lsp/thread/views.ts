import type { LiveResult } from "#editor";
import type { DocumentView, Snapshot } from "../protocol.js";
import { placedDiagnostics } from "./diagnostics.js";
import { hintsOf } from "./hints.js";
import { Places } from "./places.js";

/** What each document of the settled files should show. */
export function viewsOf(
  { files, sources, settled }: LiveResult,
  snapshot: Snapshot,
): DocumentView[] {
  const places = new Places(snapshot, sources);
  const byUri = new Map<string, DocumentView>();
  for (const name of settled) {
    for (const uri of places.urisOf(name))
      byUri.set(uri, { uri, name, diagnostics: [], hints: [], unparsed: [] });
  }
  for (const file of files) {
    for (const { uri, diagnostic } of placedDiagnostics(file, places, snapshot.settings))
      byUri.get(uri)?.diagnostics.push(diagnostic);
    if (!places.isOpen(file)) continue;
    for (const { uri, hint } of hintsOf(file, places)) byUri.get(uri)?.hints.push(hint);
    for (const span of file.forEditor?.unparsed ?? []) {
      const { uri, range } = places.locate(span);
      byUri.get(uri)?.unparsed.push(range);
    }
  }
  return [...byUri.values()];
}
