import { readdirSync, readFileSync } from "node:fs";
import { projectPath } from "./reference";
import { savedBytes } from "./saved";

const pages = [
  "README.md",
  ...readdirSync(projectPath("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** The files that a page shows, by name, for its commands to run. */
export function filesOf(page) {
  // The README checks another page's project, and converts what PyTorch has saved.
  if (page === "README.md")
    return { ...filesOf("docs/projects.md"), "model.pt": savedBytes("torch", "module.pth") };
  return Object.fromEntries(
    [...blocks("python"), ...blocks("js"), ...blocks("yaml")]
      .filter((block) => block.page === page && block.file)
      .map(({ file, code }) => [file, code]),
  );
}

/** A block of `console` shows a command, and then all that it prints. */
export function sessionIn(code) {
  const [, command, printed] = /^\$ (.*?)\n(.*)$/s.exec(code);
  return { command, printed };
}

/** The manual's code blocks in one language. `file` is the name in a block's first line, as in "# net.py". */
export const blocks = (language) =>
  pages.flatMap((page) =>
    Array.from(
      readFileSync(projectPath(page), "utf8").matchAll(
        new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"),
      ),
      ([, code], index) => ({
        page,
        index,
        code,
        file: /^(?:#|\/\/) (\w+\.\w+)\n/.exec(code)?.[1],
      }),
    ),
  );
