// CSV and other tables of text. The options are:
//   delimiter   by default, any run of spaces and tabs
//   comment     what starts one
//   skip        how many lines come before the table
//   limit       how many rows are wanted
//   encoding    by default, UTF-8
//   named       the first row has the columns' names
//   trim        spaces after a delimiter don't count

import Papa from "papaparse/papaparse.min.js";
import { decoderFor } from "../source/encoding.js";
import { Column } from "./column.js";
import { MOST_BYTES, MOST_ITEMS, type Reader } from "./reader.js";

// Of a file that is too long to read whole, only the first rows tell us anything.
const OPENING_BYTES = 2 ** 18;

type Options = Parameters<Reader>[1];

function decode(bytes: Uint8Array, isWhole: boolean, encoding = "utf-8"): string | undefined {
  try {
    const text = decoderFor(encoding).decode(bytes, { stream: !isWhole });
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Without blank lines or what the options say to pass over, and with one kind of line end. */
function tidied(text: string, isWhole: boolean, options: Options): string {
  const [comment, delimiter] = [options.get("comment"), options.get("delimiter")];
  const tidy = (line: string) => {
    const kept = comment ? (line.split(comment, 1)[0] ?? "") : line;
    if (!delimiter) return kept.trim().replace(/[ \t]+/g, " ");
    if (!options.has("trim")) return kept;
    return kept
      .split(delimiter)
      .map((cell) => cell.replace(/^ +/, ""))
      .join(delimiter);
  };
  const lines = text
    .split(/\r\n?|\n/)
    .slice(Number(options.get("skip") ?? 0), isWhole ? undefined : -1);
  const isBlank = (line: string) => (delimiter === "\t" ? /^ *$/ : /^[ \t]*$/).test(line);
  return lines
    .map(tidy)
    .filter((line) => !isBlank(line))
    .join("\n");
}

/** As pandas names a column that has no name, or that of an earlier one. */
function columnsNamed(cells: readonly string[]): Column[] {
  const written = new Set(cells);
  const used = new Set<string>();
  return cells.map((cell, place) => {
    const base = cell || `Unnamed: ${place}`;
    let name = base;
    for (let i = 1; used.has(name) || (name !== base && written.has(name)); i++)
      name = `${base}.${i}`;
    used.add(name);
    return new Column(name);
  });
}

/** `rows` is null if there are more than were read. `is_ragged` says that some rows are short. */
export const readTable: Reader = async (source, options) => {
  const isWhole = source.size <= MOST_BYTES;
  const bytes = await source.read(0, isWhole ? source.size : OPENING_BYTES);
  const text = decode(bytes, isWhole, options.get("encoding"));
  if (text === undefined) return `is not ${options.get("encoding") ?? "UTF-8"} text`;
  if (text.startsWith("version https://git-lfs")) return "only stands in for data";

  const limit = Number(options.get("limit") ?? Infinity);
  let columns: Column[] | undefined;
  let problem: string | undefined;
  let rows = 0;
  let isRagged = false;
  const take = (cells: string[]) => {
    if (!columns) {
      if (cells.length > MOST_ITEMS) return `is over the limit of ${MOST_ITEMS} columns`;
      columns = columnsNamed(options.has("named") ? cells : cells.map(() => ""));
      if (options.has("named")) return undefined;
    }
    if (cells.length > columns.length) return "has a row that is longer than its first";
    isRagged ||= cells.length < columns.length;
    for (const [place, column] of columns.entries()) column.add(cells[place] ?? "");
    rows++;
    return undefined;
  };
  Papa.parse(tidied(text, isWhole, options), {
    delimiter: options.get("delimiter") || " ",
    newline: "\n",
    step({ data, errors: [error] }, parser) {
      // The opening may end inside a quoted cell.
      if (error && (isWhole || error.code !== "MissingQuotes")) problem = "has a misplaced quote";
      if (!error) problem = take(data);
      if (problem || rows === limit) parser.abort();
    },
  });
  if (problem) return problem;
  if (!columns || rows === 0) return isWhole ? "has no rows" : "has rows that are too long to read";
  const hasAll = isWhole || rows === limit;
  return {
    rows: hasAll ? rows : null,
    is_ragged: isRagged,
    columns: columns.map((column) => column.describe(hasAll)),
  };
};
