// The .pyi stubs describe the private modules that the checker's C++ tables define.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { projectPath } from "../support/reference";

const sourcesEndingIn = (extension) =>
  readdirSync(projectPath("src/check"), { recursive: true })
    .filter((file) => file.endsWith(extension))
    .map((file) => ({
      name: path.basename(file, extension),
      text: readFileSync(projectPath("src/check", file), "utf8"),
    }));

const wordsIn = (list) => Array.from(list.matchAll(/"([^"]+)"/g), (match) => match[1]);

/** The parameters by dotted name, where one that is not modelled is optional. */
function tableRows() {
  const row = /^ +\{\{("_.*?)\},\s+\{(.*?)\},\s+\{(.*?)\},/gm;
  const rows = sourcesEndingIn(".cpp").flatMap(({ text }) => [...text.matchAll(row)]);
  return Object.fromEntries(
    rows.flatMap(([, modules, names, parameters]) =>
      wordsIn(names).map((name) => [
        `${wordsIn(modules)[0]}.${name}`,
        wordsIn(parameters.replaceAll("!", "?")),
      ]),
    ),
  );
}

/** In the tables' notation. A name that Python reserves ends in "_". */
function parametersIn(list) {
  const parameters = Array.from(
    list.matchAll(/(\**)(\w+?)_?: [^:=]*?( = [^,]+)?(?=,\s*\**\w+:|,?\s*$)/g),
    ([, stars, name, fallback]) => name + (fallback ? "?" : { "": "", "*": "*", "**": "=" }[stars]),
  );
  return parameters.join() === "args*,kwargs=" ? ["**"] : parameters;
}

const stubs = sourcesEndingIn(".pyi").flatMap(({ name: module, text }) =>
  Array.from(
    text.matchAll(/^def (\w+)(?:\[.*?\])?\(([^)]*)\) -> .*\n(.*)/gm),
    ([, name, list, body]) => ({ name: `${module}.${name}`, parameters: parametersIn(list), body }),
  ),
);

test("the stubs have the names and the parameters of the tables", () => {
  expect(stubs.length).toBeGreaterThan(70);
  expect(Object.fromEntries(stubs.map(({ name, parameters }) => [name, parameters]))).toEqual({
    ...tableRows(),
    // It has no row, because the interpreter treats it as it does any unknown code.
    "_checker.unmodelled": ["changed*"],
  });
});

test("each stub has a docstring of one line", () => {
  expect(stubs.filter(({ body }) => !/^ {4}""".+"""$/.test(body))).toEqual([]);
});
