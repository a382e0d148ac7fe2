import { cast, isLosslessCast, listPromotionRules, resultType } from "tensorspec";
import { castableTypes } from "../support/arbitraries";
import { expectAllAgree, outcome, REFUSED, reference } from "../support/reference";

const { frameworks } = reference("numeric/promotion");
const operand = (name) => (name.startsWith("py_") ? { scalar: name.slice(3) } : name);
const promote = (names, rules) => outcome(() => resultType(names.map(operand), { rules }));
const answer = (cell) => (cell === null || cell === "complex32" ? REFUSED : cell.replace("*", ""));

function recordedCell(rules, a, b) {
  const { operands, table, notCovered = [] } = frameworks[rules.replace("-", "_")];
  if (notCovered.includes(a) || notCovered.includes(b)) return recordedCell("tensorflow", a, b);
  // TensorFlow lets True pass for some numbers and not for others. Here it goes only with bool.
  if (rules === "tensorflow" && [a, b].includes("py_bool") && ![a, b].includes("bool")) return null;
  return table[operands.indexOf(a)][operands.indexOf(b)];
}

const pairsOf = (rules) => {
  // Weak tensors have no spelling in the API.
  const names = frameworks[rules.replace("-", "_")].operands.filter((name) => !name.endsWith("*"));
  return names.flatMap((a) => names.map((b) => [a, b]));
};

describe.each(listPromotionRules())("%s", (rules) => {
  test("promotes each pair as recorded", () => {
    expectAllAgree(pairsOf(rules), ([a, b]) => [
      promote([a, b], rules),
      answer(recordedCell(rules, a, b)),
    ]);
  });

  test("suggests a cast that fixes each refusal", () => {
    const mended = pairsOf(rules).flatMap((pair) => {
      try {
        resultType(pair.map(operand), { rules });
        return [];
      } catch (error) {
        const target = /cast\(values, "(\w+)"\)/.exec(error.help)?.[1];
        return target
          ? [
              promote(
                pair.map((name) => (name.startsWith("py_") ? name : target)),
                rules,
              ),
            ]
          : [];
      }
    });
    expect(mended).not.toContain(REFUSED);
  });
});

test.each(Object.entries(reference("numeric/additions").frameworks))(
  "%s adds each pair of its dtypes as recorded",
  (rules, { operands, table }) => {
    const cells = table.flatMap((row, at) =>
      row.map((cell, column) => [operands[at], operands[column], cell]),
    );
    // TensorFlow lets True pass for some numbers and not for others.
    expectAllAgree(
      cells.filter(([, b]) => b !== "py_bool" || !rules.startsWith("tensorflow")),
      ([a, b, cell]) => [
        outcome(() => resultType([a, b].map(operand), { rules, operation: "add" })),
        answer(cell),
      ],
    );
  },
);

describe.each(Object.entries(reference("numeric/operations").frameworks))("%s", (rules, tables) => {
  const apply = (operation, ...names) =>
    outcome(() => resultType(names.map(operand), { rules, operation }));

  // TensorFlow lets True pass for some numbers and not for others, and array-api-strict orders a
  // float and 1j, which the standard doesn't.
  const isErratic = (operation, a, b) =>
    rules.startsWith("tensorflow")
      ? b === "py_bool" && a !== "bool"
      : rules === "array-api" && operation === "less" && b === "py_complex";

  test.each(["divide", "equal", "less"])("gives the recorded dtype for %s", (operation) => {
    const cells = tables[operation].flatMap((row, at) =>
      row.map((cell, column) => [tables.operands[at], tables.operands[column], cell]),
    );
    expectAllAgree(
      cells.filter(([a, b]) => !isErratic(operation, a, b)),
      ([a, b, cell]) => [apply(operation, a, b), answer(cell)],
    );
  });

  test("gives the recorded dtype for a sum", () => {
    expect(tables.sum.map((_, at) => apply("sum", tables.operands[at]))).toEqual(
      tables.sum.map(answer),
    );
  });
});

test.each([
  [["int8", "int8"], "sum", "invalid-argument", '"sum" takes 1 operand, not 2'],
  [["int8"], "power", "invalid-argument", "one of add, divide, equal, less, sum"],
  [["int4", "int4"], "divide", "unsupported-dtype", '"divide" on int4'],
  [["bool"], "sum", "dtype-mismatch", 'The tensorflow rules have no "sum" for bool'],
])("refuses %j for %s", (operands, operation, code, text) => {
  expect(() => resultType(operands, { operation })).toRefuse(code, text);
});

test("NumPy's triples, in any order", () => {
  const orders = frameworks.numpy.triples.flatMap(([a, b, c, want]) => [
    [a, b, c, want],
    [c, a, b, want],
    [b, c, a, want],
  ]);
  expectAllAgree(orders, (row) => [promote(row.slice(0, 3), "numpy"), row[3]]);
});

test("weakness is carried from one operand to the next", () => {
  expect(promote(["uint64", "int8", "float16"], "jax")).toBe("float16");
  expect(promote(["py_int", "py_float", "bfloat16"], "tensorflow-all")).toBe("bfloat16");
});

test.each([
  {
    operands: ["int32", "float32"],
    rules: undefined,
    code: "dtype-mismatch",
    says: /int32 with float32.*Cast int32 to float32/,
  },
  {
    operands: ["int8", "uint8"],
    rules: "tensorflow-safe",
    code: "dtype-mismatch",
    says: /Cast both to int16/,
  },
  {
    operands: ["bfloat16", "float32"],
    rules: "array-api",
    code: "dtype-mismatch",
    says: /no bfloat16/,
  },
  {
    operands: ["float16", { scalar: "complex" }],
    rules: "torch",
    code: "unsupported-dtype",
    says: /complex32/,
  },
  { operands: [], rules: "jax", code: "invalid-argument", says: /at least one/ },
  { operands: ["int8", 2], rules: "jax", code: "invalid-argument", says: /scalar/ },
  { operands: ["int8"], rules: "pandas", code: "invalid-argument", says: /jax-x32/ },
])("refuses $operands under $rules", ({ operands, rules, code, says }) => {
  expect(() => resultType(operands, { rules })).toRefuse(code, says);
});

test.each(castableTypes.filter((type) => type.size <= 2))(
  "isLosslessCast agrees with cast over every %s",
  (from) => {
    const codes = (from.size === 1 ? Uint8Array : Uint16Array).from(
      { length: 2 ** from.bits },
      (_, code) => code,
    );
    const exact = (values, dtype) => cast(values, "float64", { from: dtype, fromPacked: false });
    const before = exact(codes, from);
    for (const to of castableTypes) {
      const after = exact(cast(codes, to, { from, fromPacked: false }), to);
      expect([to.name, isLosslessCast(from, to)]).toEqual([
        to.name,
        before.every((value, i) => Object.is(value, after[i])),
      ]);
    }
  },
);

test.each([
  ["int32", "float64", true],
  ["int32", "float32", false],
  ["int64", "float64", false],
  ["uint32", "int64", true],
  ["float64", "complex64", false],
  ["complex64", "float64", false],
  ["string", "float32", false],
])("%s to %s is lossless: %s", (from, to, want) => {
  expect(isLosslessCast(from, to)).toBe(want);
});

describe("operands that are tensors", () => {
  const { cases } = reference("numeric/ranks");
  const spec = (dtype, ...shape) => ({ dtype, shape });

  test("under PyTorch's rules, one with no axes counts for less", () => {
    const orders = cases.flatMap(([vector, scalar, want]) => [
      [[spec(vector, 2), spec(scalar)], want],
      [[{ type: scalar, dims: [] }, vector], want],
    ]);
    expectAllAgree(orders, ([operands, want]) => [
      outcome(() => resultType(operands, { rules: "torch" })),
      answer(want),
    ]);
  });

  test.each(listPromotionRules())(
    "under %s's, operands of one rank count as their dtypes",
    (rules) => {
      const pairs = pairsOf(rules).filter((pair) => !pair.some((name) => name.startsWith("py_")));
      const ranked = pairs.flatMap((pair) => [[], [2], null].map((shape) => [...pair, shape]));
      expectAllAgree(ranked, ([a, b, shape]) => [
        outcome(() =>
          resultType(
            [
              { dtype: a, shape },
              { dtype: b, shape },
            ],
            { rules },
          ),
        ),
        answer(recordedCell(rules, a, b)),
      ]);
    },
  );
});
