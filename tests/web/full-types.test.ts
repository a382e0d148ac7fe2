import fc from "fast-check";
import { dtypes } from "tensorspec";
import * as graph from "tensorspec/graph";
import { fullType } from "../support/full-types";
import { expectAllAgree, fromHex, outcome, REFUSED, reference, toHex } from "../support/reference";

const recorded = reference("tensorflow/fulltypes");
const { types } = recorded;
const mentions = (type, text) => JSON.stringify(type).includes(text);
const isWildcard = ({ typeId, args = [], s, i }) =>
  !typeId || (typeId === "TFT_ANY" && !s && !Number(i ?? 0) && args.every(isWildcard));
const endsInWildcard = ({ args = [] }) =>
  args.length > 0 &&
  (isWildcard(args.at(-1)) || args.some((arg) => arg.typeId && endsInWildcard(arg)));
const integersOf = ({ args = [], i = "0" }, path = "") => [
  ...(i === "0" ? [] : [path + i]),
  ...args.flatMap((arg, n) => (arg.typeId ? integersOf(arg, `${path}${n}.`) : [])),
];

describe("as TensorFlow answers", () => {
  test("type ids", () => {
    for (const [typeId, number] of Object.entries(recorded.type_ids))
      expect(graph.isEqual(`type_id: ${number}`, { typeId })).toBe(true);
  });

  test("bytes and host memory", () => {
    expectAllAgree(types, ({ type, bytes, host_memory }) => [
      JSON.stringify([
        toHex(graph.encodeFullType(type)),
        graph.decodeFullType(fromHex(bytes)),
        graph.isHostMemoryType(type),
      ]),
      JSON.stringify([bytes, type, host_memory]),
    ]);
  });

  test("hashes, where no wildcard trails", () => {
    expectAllAgree(
      types.filter((row) => !endsInWildcard(row.type)),
      ({ type, hash }) => [graph.hash(type), BigInt(hash)],
    );
  });

  test("equality, with i compared, and subtyping, made reflexive", () => {
    expectAllAgree(recorded.pairs, (pair) => {
      const [a, b] = [types[pair.a].type, types[pair.b].type];
      const equal = pair.equal && String(integersOf(a)) === String(integersOf(b));
      const got = [
        graph.isEqual(a, b),
        graph.isSubtype(a, b),
        graph.isSubtype(a, b, { covariant: false }),
      ];
      const wanted = [equal, pair.covariant || equal, pair.contravariant || equal];
      // Within unequal types, an ENCODED that equals its partner now passes too; the next test has that.
      const isChanged = !pair.equal && mentions(a, "ENCODED") && mentions(b, "ENCODED");
      return [got, wanted].map((answers) =>
        answers.filter((_, i) => i === 0 || wanted[i] || !isChanged),
      );
    });
  });

  test("an ENCODED is a subtype of itself at any level, and of no other ENCODED", () => {
    const pair = (first) => `PRODUCT[${first}, ENCODED[BOOL, INT8]]`;
    expect(graph.isSubtype(pair("INT32"), pair("ANY"))).toBe(true);
    expect(graph.isSubtype("ENCODED[BOOL, INT8]", "ENCODED[BOOL, INT16]")).toBe(false);
  });

  test.each(recorded.get_arg)("argument $index", ({ type, index, default_unset, default_any }) => {
    expect([graph.getArgDefaultUnset(type, index), graph.getArgDefaultAny(type, index)]).toEqual([
      default_unset,
      default_any,
    ]);
  });

  test.each(recorded.constructors)("$name", ({ name, t, var_name: varName, dtype, op, result }) => {
    const before = JSON.stringify(op);
    const element =
      name === "UnaryTensorContainer" ? (dtype ? { typeId: dtype } : { varName }) : varName;
    expect(graph[name[0].toLowerCase() + name.slice(1)](t, element)(op)).toEqual(result ?? op);
    expect(JSON.stringify(op)).toBe(before);
  });

  test("SerializedDType", () => {
    for (const { name, proto } of reference("tensorflow/dtypes").dtypes) {
      expect(toHex(graph.encodeDType(name))).toBe(proto);
      expect(graph.decodeDType(fromHex(proto))).toBe(dtypes[name]);
    }
  });
});

describe("specializeType", () => {
  const BFLOAT16 = { typeId: "TFT_BFLOAT16" };
  // TensorFlow leaves bfloat16 unset. With it mapped, the type is otherwise the same.
  const asRecorded = (type) => JSON.stringify(type).replaceAll(JSON.stringify(BFLOAT16), "{}");
  const casesOf = (section) =>
    recorded[section].flatMap(({ op, cases }) => cases.map((each) => ({ ...each, op })));
  const count = (value, text) => JSON.stringify(value).split(text).length;

  test.each([
    ["registered", (op) => op],
    ["registered", (op) => op.name],
    ["synthetic", (op) => op],
  ])("%s ops", (section, given) => {
    expectAllAgree(casesOf(section), ({ op, attrs, result, upstream_bugs }) => {
      const got = outcome(() => graph.specializeType(given(op), attrs));
      if (upstream_bugs) expect(count(got, "TFT_BFLOAT16")).toBe(count(attrs, "DT_BFLOAT16"));
      return [asRecorded(got), JSON.stringify(result ?? REFUSED)];
    });
  });

  test("each dtype's full type", () => {
    const op = { outputArg: [{ experimentalFullType: { typeId: "TFT_VAR", s: "T" } }] };
    for (const { dtype, type, upstream_bugs } of recorded.dtype_to_type) {
      expect(graph.specializeType(op, { T: { type: dtype } }).args).toEqual([
        upstream_bugs ? BFLOAT16 : type,
      ]);
    }
  });

  test("lists TensorFlow's ops", () => {
    expect(graph.listOps().map((op) => op.name)).toEqual(
      recorded.registered.map(({ op }) => op.name),
    );
  });

  test("takes plain dtypes, and ignores other attributes", () => {
    const type = graph.specializeType("MapDataset", {
      output_types: [dtypes.int32, "string"],
      metadata: "x",
    });
    expect(graph.formatFullType(type)).toBe(
      "PRODUCT[DATASET[PRODUCT[TENSOR[INT32], TENSOR[STRING]]]]",
    );
  });

  test.each([
    { attrs: {}, code: "missing-attribute" },
    { attrs: { element_dtype: { i: "3" } }, code: "invalid-argument" },
    { attrs: { element_dtype: ["int8", "bool"] }, code: "invalid-argument" },
    { attrs: { element_dtype: "flaot32" }, code: "unknown-dtype" },
  ])("names the op and the attribute: $attrs", ({ attrs, code }) => {
    expect(() => graph.specializeType("TensorListReserve", attrs)).toRefuse(
      code,
      /^(?=.*TensorListReserve)(?=.*element_dtype)/,
    );
  });

  test("refuses an expansion that would explode", () => {
    const names = Array.from({ length: 40 }, (_, n) => `T${n}`);
    const type = names.reduce((body, name) => `FOR_EACH[PRODUCT, ${body}, VAR("${name}")]`, "BOOL");
    const attrs = Object.fromEntries(names.map((name) => [name, ["int8", "bool"]]));
    expect(() =>
      graph.specializeType(
        { outputArg: [{ experimentalFullType: graph.parseFullType(type) }] },
        attrs,
      ),
    ).toRefuse("limit-exceeded");
  });
});

test("finds where the types of a logged warning part", () => {
  const type = (element) =>
    `type_id: TFT_OPTIONAL\nargs {\n  type_id: TFT_TENSOR\n  args {\n    type_id: ${element}\n  }\n}\n`;
  const log = `Type inference failed. input 1:\n${type("TFT_INT32")} is neither a subtype nor a supertype of the combined inputs preceding it:\n${type("TFT_FLOAT")}\n\twhile inferring type of node 'cond'`;
  expect(graph.explainSubtype(...graph.findFullTypes(log))).toEqual({
    path: [0, 0],
    message: "At OPTIONAL[0] > TENSOR[0], INT32 is not a subtype of FLOAT.",
  });
  expect(graph.parseFullType('goo.gle/debugstr  \ntype_id: TFT_VAR s: "\\303\\251"')).toEqual({
    typeId: "TFT_VAR",
    s: "é",
  });
});

test.each([
  ["TENSOR[INT32", /position 12: expected "," or "\]"/],
  ["TENSOR[FLOAT32]", /position 7: expected a type.*Did you mean "FLOAT"/],
  ["TENSOR INT32", /position 7: expected the end/],
  ["LITERAL(9223372036854775808)", /position 8: expected a 64-bit integer/],
  ["type_id: TFT_ANY type_id: TFT_BOOL", /position 17/],
  ['VAR("\\xff")', /UTF-8/],
  ["", /position 0/],
])("refuses the text %j", (text, says) => {
  expect(() => graph.parseFullType(text)).toRefuse("syntax", says);
});

test("refuses what is no type", () => {
  const cyclic = { typeId: "TFT_ARRAY", args: [] };
  cyclic.args.push(cyclic);
  expect(() => graph.hash(cyclic)).toRefuse("invalid-argument", "cyclic");
  expect(() => graph.hash({ type: "TFT_ANY" })).toRefuse("invalid-argument", '"type"');
  expect(() => graph.hash({ s: "a", i: 1 })).toRefuse("invalid-argument", "not both");
  expect(() => graph.decodeFullType(fromHex("0803120d08"))).toRefuse(
    "invalid-argument",
    "truncated",
  );
  expect(() => graph.decodeDType(fromHex(""))).toRefuse("unknown-dtype");
  expect(() => graph.encodeDType("float6_e2m3fn")).toRefuse("unsupported-dtype");
});

test("skips unknown fields", () => {
  expect(graph.decodeFullType(fromHex("2801320161" + "0802" + "3d00000000"))).toEqual({
    typeId: "TFT_ANY",
  });
  expect(graph.decodeDType(fromHex("10050803"))).toBe(dtypes.int32);
});

describe("laws", () => {
  const padded = ({ args = [], ...type }) => ({
    ...type,
    args: [...args.map(padded), {}, { typeId: "TFT_ANY", args: [{}] }],
  });

  test("equal types are subtypes, and hash alike", () => {
    fc.assert(
      fc.property(fullType, fc.boolean(), (type, covariant) => {
        for (const twin of [type, padded(type)]) {
          expect([graph.isEqual(type, twin), graph.isSubtype(type, twin, { covariant })]).toEqual([
            true,
            true,
          ]);
          expect(graph.hash(twin)).toBe(graph.hash(type));
        }
      }),
    );
  });

  test("text and bytes round-trip", () => {
    fc.assert(
      fc.property(fullType, (type) => {
        expect(graph.parseFullType(graph.formatFullType(type))).toEqual(type);
        expect(graph.decodeFullType(graph.encodeFullType(type))).toEqual(type);
      }),
    );
  });
});

test.each(["[1,2]<stderr>:", "[rank0]: ", "> ", "\x1b[33m"])(
  "finds types with %j before each line",
  (prefix) => {
    const lines = [
      "Type inference failed:",
      "type_id: TFT_OPTIONAL",
      "args {",
      "  type_id: TFT_PRODUCT",
      "}",
      " is neither a subtype nor a supertype of:",
      "type_id: TFT_OPTIONAL",
      "args {",
      "  type_id: TFT_ANY",
      "}",
    ];
    expect(
      graph.findFullTypes(lines.map((line) => prefix + line).join("\n")).map(graph.formatFullType),
    ).toEqual(["OPTIONAL[PRODUCT]", "OPTIONAL[ANY]"]);
  },
);
