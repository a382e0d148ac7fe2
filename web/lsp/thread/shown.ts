import type { LiveResult } from "#editor";
import type { Shown, Snapshot } from "../protocol.js";
import { diagnosticsOf } from "./diagnostics.js";
import { hintsOf } from "./hints.js";
import { Places } from "./places.js";

/** What each document of the settled files should show. */
export function shownIn({ files, sources, settled }: LiveResult, snapshot: Snapshot): Shown[] {
  const places = new Places(snapshot, sources);
  const byName = new Map(files.map((file) => [file.file, file]));
  const byUri = new Map<string, Shown>();
  for (const name of settled) {
    const parses = byName.get(name)?.forEditor?.parses ?? true;
    for (const uri of places.urisOf(name))
      byUri.set(uri, { uri, name, diagnostics: [], hints: [], parses });
  }
  for (const file of files) {
    for (const { uri, diagnostic } of diagnosticsOf(file, places, snapshot.settings))
      byUri.get(uri)?.diagnostics.push(diagnostic);
    if (!places.isOpen(file)) continue;
    for (const { uri, hint } of hintsOf(file, places)) byUri.get(uri)?.hints.push(hint);
  }
  return [...byUri.values()];
}
