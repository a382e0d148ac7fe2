// A cell's Python, as IPython finds it. Every character that stays keeps its offset.

import { blanked, codeIn } from "../../check/pasted.js";

// Any other cell magic, such as %%bash, makes its cell something other than Python.
const RUNS_ITS_CELL = /^(time|timeit|capture|prun)$/;
const CELL_MAGIC = /^(\s*)(%%(\S*)[^\r\n]*)(.*)$/s;
// What follows its options is a statement that prepares the timing.
const TIMEIT_OPTIONS = /^(%%timeit(?:[ \t]+-(?:[nrpv][ \t]*\w+|[tcqo]+))*)[ \t]+(?=[^\s-])/;

const LINE_MAGICS = new Set(
  `aimport alias autoawait autocall automagic autoreload bookmark cat cd clear colors conda config cp
  debug dhist dirs edit env gui hist history less ll load load_ext ls lsmagic magic mamba man matplotlib
  micromamba mkdir more mv pdb pdef pdoc pinfo pinfo2 pip popd pprint precision prun psource pushd pwd
  pycat pylab quickref reload_ext reset rm rmdir run save set_env store sx system tb time timeit
  unload_ext uv who who_ls whos xdel xmode`.split(/\s+/),
);
// A word, and then nothing that would continue a Python expression.
const BARE_MAGIC = /^(\s*)(\w+)([ \t]+[^\s=(,@[:<>+*^&|].*)?$/;

/** A variable hides the magic of its name. */
const defines = (code: string, name: string): boolean =>
  new RegExp(
    `^(\\w+, *)*${name}(, *\\w+)* *=|^(def|class) ${name}\\b|^(from \\S+ )?import (.*[ ,])?${name} *(,|$)`,
    "m",
  ).test(code);

/** In a cell of one line, a magic may go without its %. */
function withBareMagic(cell: string, earlier: string): string {
  const [, blanks = "", name = "", rest = ""] = BARE_MAGIC.exec(cell.trimEnd()) ?? [];
  if (!LINE_MAGICS.has(name) || defines(earlier, name)) return cell;
  if (name === "time") return blanked(blanks + name + rest.replace(/\S.*/s, "")) + rest.trimStart();
  return `${blanks}%${name}${rest}`;
}

function dedented(cell: string): string {
  const [, indent] = /^(?:\s*[\r\n])?([ \t]+)\S/.exec(cell) ?? [];
  if (!indent) return cell;
  return cell.replace(new RegExp(`^${indent}`, "gm"), blanked);
}

/** Of a cell in another language the magic stays, so that the checker can say what it skipped. */
export function pythonIn(cell: string, earlier: string): string {
  let [code, closing, body] = ["", "", cell];
  for (let magic = CELL_MAGIC.exec(body); magic; magic = CELL_MAGIC.exec(body)) {
    const [, blanks = "", line = "", name = "", rest = ""] = magic;
    if (!RUNS_ITS_CELL.test(name)) return `${code}${blanked(blanks)}${line}\n${closing}`;
    code += blanked(blanks);
    code += line.replace(TIMEIT_OPTIONS, (all, head: string) => `${head.padEnd(all.length - 1)}\n`);
    if (name === "timeit") closing += "%%end\n";
    body = rest;
  }
  const python = codeIn(body);
  return `${code}${python === body ? withBareMagic(dedented(body), earlier) : python}\n${closing}`;
}
