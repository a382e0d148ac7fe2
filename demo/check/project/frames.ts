import { type Child, h } from "../../dom.js";
import { button } from "../../widgets.js";

const FRAME = /File "([^"\n]+)", line (\d+)|File (\S+\.py):(\d+)/g;
const INSTALLED = /\/((site|dist)-packages|lib\/python[\d.]+)\//i;
const MOST_FRAMES = 5;

/** The project's file that a path on the visitor's machine ends with. */
function ownPath(path: string, paths: ReadonlySet<string>): string | undefined {
  const parts = path.split(/[\\/]/);
  if (INSTALLED.test(parts.join("/"))) return undefined;
  return parts.map((_, i) => parts.slice(i).join("/")).find((tail) => paths.has(tail));
}

/** Links to a traceback's last few lines in the project, the innermost first. */
export function frameLinks(
  error: string,
  all: readonly string[],
  reveal: (path: string, line: number) => void,
): Child {
  const paths = new Set(all);
  const links = Array.from(error.matchAll(FRAME))
    .flatMap(([, quoted, line, bare = "", bareLine]) => {
      const path = ownPath(quoted ?? bare, paths);
      return path ? { path, line: Number(line ?? bareLine) } : [];
    })
    .slice(-MOST_FRAMES)
    .reverse()
    .map(({ path, line }, i) => [
      i > 0 && ", from ",
      button(`${path}, line ${line}`, () => reveal(path, line), { class: "link" }),
    ]);
  return links.length > 0 && h("p", {}, "It was raised at ", links, ".");
}
