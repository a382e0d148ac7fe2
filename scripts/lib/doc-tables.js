// The manual's tables, asked of the library itself.

import * as ts from "tensorspec";
import { listFunctions } from "tensorspec/check";

/** @param {string[][]} rows The first is the heading. */
function table([head = [], ...rows]) {
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** @param {string | null} text */
const code = (text) => (text === null ? "" : `\`${text}\``);

export function nameTables() {
  /** @param {ts.DType} dtype @param {ts.Dialect} dialect */
  const cell = (dtype, dialect) => {
    const number =
      dialect === "tensorflow" || dialect === "onnx" || dialect === "tflite"
        ? ts.dtypeNumber(dtype, dialect)
        : null;
    return code(ts.dtypeName(dtype, dialect)) + (number === null ? "" : ` (${number})`);
  };
  const dtypes = ts.listDTypes().filter(({ isRef }) => !isRef);
  const dialects = ts.listDialects();
  const groups = [dialects.slice(0, 4), dialects.slice(4, 9), dialects.slice(9)];
  return groups
    .map((group) =>
      table([
        ["dtype", ...group],
        ...dtypes.map((dtype) => [dtype.name, ...group.map((dialect) => cell(dtype, dialect))]),
      ]),
    )
    .join("\n\n");
}

export function promotionTables() {
  const dtypes = ts
    .listDTypes()
    .filter((type) => !type.isRef && !type.isQuantized && (type.isNumeric || type.isBool));
  /** @type {(ts.DType | ts.Scalar)[]} */
  const columns = [
    ...dtypes,
    { scalar: "bool" },
    { scalar: "int" },
    { scalar: "float" },
    { scalar: "complex" },
  ];
  /** @param {string} name */
  const short = (name) => name.replace(/^(bf|[iufc])[a-z]+(?=\d)/, "$1");
  const literals = { bool: "True", int: "1", float: "1.0", complex: "1j" };
  const head = [
    "",
    ...columns.map((column) =>
      "scalar" in column ? code(literals[column.scalar]) : short(column.name),
    ),
  ];

  /** @param {(ts.DType | ts.Scalar)[]} operands @param {ts.PromotionRules} rules */
  const cell = (operands, rules) => {
    try {
      return short(ts.resultType(operands, { rules }));
    } catch (error) {
      if (error instanceof ts.TensorSpecError) return "·";
      throw error;
    }
  };
  /** @param {ts.PromotionRules} rules */
  const rows = (rules) =>
    dtypes.map((row) => [
      `**${short(row.name)}**`,
      ...columns.map((column) => cell([row, column], rules)),
    ]);
  return ts
    .listPromotionRules()
    .map((rules) => `### ${rules}\n\n${table([head, ...rows(rules)])}`)
    .join("\n\n");
}

/** One section for each module, with a line for each list of parameters. */
export function functionTables() {
  /** @type {Map<string, Map<string, string[]>>} */
  const modules = new Map();
  for (const { names, parameters } of listFunctions()) {
    const [usual = ""] = names;
    const dot = usual.lastIndexOf(".");
    const module = dot < 0 ? "Python" : usual.slice(0, dot);
    const rows = modules.get(module) ?? new Map();
    const key = parameters.join(", ");
    modules.set(module, rows.set(key, [...(rows.get(key) ?? []), usual.slice(dot + 1)]));
  }
  const inOrder = [...modules].sort(([a], [b]) => (a < b ? -1 : 1));
  return Array.from(inOrder, ([module, rows]) => {
    const cells = Array.from(rows, ([key, names]) => [
      names.map(code).join(", "),
      code(key || null),
    ]);
    return `## ${module}\n\n${table([["Names", "Parameters"], ...cells])}`;
  }).join("\n\n");
}
