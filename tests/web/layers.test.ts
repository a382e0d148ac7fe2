import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { projectPath } from "../support/reference";

function importsIn(folder, pattern) {
  const files = readdirSync(projectPath(folder), { recursive: true }).filter((name) =>
    /\.(h|cpp|ts)$/.test(name),
  );
  return files.flatMap((file) =>
    Array.from(readFileSync(projectPath(folder, file), "utf8").matchAll(pattern), (match) => [
      file,
      match[1],
    ]),
  );
}

const subjectOf = (file) => file.split("/")[0].replace(/\..*/, "");

function expectOneWay(imports, order) {
  expect(imports.length).toBeGreaterThan(100);
  const rank = (file) => order.indexOf(subjectOf(file));
  expect(imports.filter(([from, to]) => rank(to) < 0 || rank(to) > rank(from))).toEqual([]);
}

test("each subject of the core includes only those before it", () => {
  const order = [
    "base",
    "dtype",
    "shape",
    "broadcast",
    "ops",
    "infer",
    "cast",
    "quant",
    "testing",
    "notation",
    "fulltype",
    "signature",
    "python",
    "explain",
    "check",
    "bindings",
  ];
  expectOneWay(importsIn("src", /#include "(.*)"/g), order);
  expect(
    importsIn("src", /#include <(emscripten.*)>/g).filter(
      ([file]) => subjectOf(file) !== "bindings",
    ),
  ).toEqual([]);
});

test("each subject of the wrapper imports only from those before it", () => {
  const imports = importsIn("web", /^(?:import|export) [^;]*from "(\..*)";/gm).map(([from, to]) => [
    from,
    path.join(path.dirname(from), to),
  ]);
  const isViewers = ([from, to]) =>
    /^extension\/viewer/.test(from) && /^..\/demo\/weights/.test(to);
  expectOneWay(
    imports.filter((each) => !isViewers(each)),
    [
      "tables",
      "base",
      "wasm",
      "shape",
      "dtype",
      "broadcast",
      "ops",
      "notation",
      "cast",
      "quant",
      "schemes",
      "files",
      "testing",
      "graph",
      "explain",
      "check",
      "project",
      "editor",
      "index",
      "cli",
      "lsp",
      "extension",
    ],
  );
});

test.each(["demo", "web/cli", "web/cli/shared"])(
  "%s imports only the package's entry points, and what the command shares",
  (folder) => {
    const outside = importsIn(folder, /from "(\..*)"/g).filter(([from, to]) => {
      const file = path.join(folder, path.dirname(from), to);
      return ![folder, "web/cli/shared"].some((each) => file.startsWith(`${each}/`));
    });
    expect(outside).toEqual([]);
  },
);

test("each folder of the checker includes only those before it", () => {
  const inner = importsIn("src/check", /#include "check\/(.*\/.*)"/g).filter(([from]) =>
    from.includes("/"),
  );
  const order = ["values", "workspace", "report", "rules", "interpreter", "libraries"];
  expectOneWay(inner, order);
  expect(inner.filter(([from, to]) => /^libraries/.test(from) && /^interpreter/.test(to))).toEqual(
    [],
  );
});

test.each(["interpreter", "values"])("src/check/%s names no library", (folder) => {
  const libraries = readdirSync(projectPath("src/check/libraries")).filter(
    (name) => !["arrays", "builtins", "installed", "stdlib", "unmodelled"].includes(name),
  );
  const anyName = new RegExp(`((?<![a-z])(?:${libraries.join("|")})|\\b(?:tf|np|nn)[."])`, "gi");
  expect(libraries).toContain("torch");
  expect(importsIn(`src/check/${folder}`, anyName)).toEqual([]);
});
