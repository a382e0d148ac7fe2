import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Writes files by their relative paths, and makes their folders. */
export async function saveIn(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(
      file,
      content instanceof Blob ? Buffer.from(await content.arrayBuffer()) : content,
    );
  }
}
