// The API reference, from the declarations and TSDoc that the package ships.

import ts from "typescript";
import { inRoot } from "./shell.js";

const ENTRY_POINTS = {
  tensorspec: "index",
  "tensorspec/ops": "ops",
  "tensorspec/quant": "quant",
  "tensorspec/files": "files",
  "tensorspec/testing": "testing",
  "tensorspec/graph": "graph",
  "tensorspec/check": "check",
  "tensorspec/project": "project",
};

/** @param {ts.Declaration} declaration */
function proseOf(declaration) {
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  const comment = ts.getJSDocCommentsAndTags(statement)[0]?.getText() ?? "";
  return comment
    .replace(/^\/\*\*\s*|\s*\*\/$/g, "")
    .replace(/^ *\* ?/gm, "")
    .replace(/\{@link (\w+)\}/g, "`$1`")
    .replace(/@throws `TensorSpecError`/g, "Throws")
    .replace(/\n*@example\n/g, "\n\n");
}

/**
 * @param {string} name
 * @param {ts.Declaration[]} declarations Several, for an overloaded function.
 */
function entry(name, declarations) {
  const signatures = declarations.map((each) =>
    each
      .getText()
      .replace(/^export (declare )?/, "")
      .replaceAll("    ", "  "),
  );
  // "typescript" sets a declaration apart from the "ts" examples, which the tests run.
  return [
    `### ${name}`,
    `\`\`\`typescript\n${signatures.join("\n")}\n\`\`\``,
    ...declarations.map(proseOf),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function apiReference() {
  const files = Object.values(ENTRY_POINTS).map((name) => inRoot("dist", "esm", `${name}.d.ts`));
  const program = ts.createProgram(files, {
    module: ts.ModuleKind.NodeNext,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  /** @type {Set<string>} */
  const seen = new Set();
  const sections = Object.keys(ENTRY_POINTS).map((title, index) => {
    const source = /** @type {ts.SourceFile} */ (program.getSourceFile(files[index] ?? ""));
    const symbols = checker
      .getExportsOfModule(/** @type {ts.Symbol} */ (checker.getSymbolAtLocation(source)))
      .map((symbol) => checker.getAliasedSymbol(symbol))
      .filter(({ name }) => !seen.has(name) && seen.add(name));
    /** @param {ts.Symbol} symbol */
    const sortKey = ({ flags, name }) => `${flags & ts.SymbolFlags.Value ? "a" : "b"} ${name}`;
    symbols.sort((a, b) => sortKey(a).localeCompare(sortKey(b), "en"));
    return [
      `## ${title}`,
      ...symbols.map(({ name, declarations = [] }) => entry(name, declarations)),
    ].join("\n\n");
  });
  return sections.join("\n\n");
}
