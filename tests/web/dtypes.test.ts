import { inspect } from "node:util";
import { asDType, dtypes, finfo, iinfo, isTrainable, listDTypes, parseDType } from "tensorspec";
import { expectAllAgree, outcome, reference } from "../support/reference";

const tensorflow = reference("tensorflow/dtypes");
const formats = reference("numeric/formats");

describe("as TensorFlow answers", () => {
  test.each(tensorflow.dtypes)("$name", (row) => {
    const type = asDType(row.name);
    const number = (value) => (type.bits === 64 && type.isInteger ? BigInt(value) : Number(value));
    expect({ ...type }).toMatchObject({
      name: row.name,
      enumValue: row.enum,
      size: row.size,
      isBool: row.is_bool,
      isComplex: row.is_complex,
      isFloating: row.is_floating,
      isInteger: row.is_integer,
      isNumeric: row.is_numeric,
      isNumpyCompatible: row.is_numpy_compatible,
      isQuantized: row.is_quantized,
      isUnsigned: row.is_unsigned,
      isRef: row.is_ref,
      min: row.min.error ? null : number(row.min),
      max: row.max.error ? null : number(row.max),
    });
    expect(type.baseDType).toBe(dtypes[row.base_dtype]);
    expect(type.realDType).toBe(dtypes[row.real_dtype]);
    expect(type.refDType).toBe(dtypes[row.ref_dtype]);
    expect(type.limits()).toEqual(row.limits.error ? null : row.limits.map(number));
    expect(isTrainable(type)).toBe(row.trainable);
  });

  test("compatibility", () => {
    const names = tensorflow.dtypes.map((row) => row.name);
    const table = names.map((a) =>
      names.map((b) => Number(asDType(a).isCompatibleWith(b))).join(""),
    );
    expect(table).toEqual(tensorflow.is_compatible_with);
  });

  test("what asDType accepts", () => {
    expectAllAgree(tensorflow.accepted, (row) => [
      outcome(() => asDType(row.value).name),
      row.upstream_bugs ? "refused" : row.dtype,
    ]);
  });

  // int2 has joined TensorFlow since the recording, as 31.
  test.each(tensorflow.refused.filter((row) => !["int2", 31, 131].includes(row.value)))(
    "refuses $value",
    ({ value }) => {
      expect(() => asDType(value)).toRefuse("unknown-dtype");
    },
  );

  test("trainability under handle data", () => {
    expectAllAgree(
      reference("tensorflow/trainable").cases,
      ({ dtype, handle_data: data, trainable }) => {
        const shapeAndType = data?.dtypes.map((name) => ({
          dtype: name === "DT_INVALID" ? null : parseDType(name),
        }));
        return [
          isTrainable({ dtype, handleData: data && { isSet: data.is_set, shapeAndType } }),
          trainable,
        ];
      },
    );
  });
});

describe("as ml_dtypes answers", () => {
  test.each(Object.entries(formats.floats))("finfo(%s)", (name, row) => {
    expect(finfo(name)).toEqual({
      bits: row.bits,
      exponentBits: row.nexp,
      mantissaBits: row.nmant,
      bias: row.bias,
      min: row.min,
      max: row.max,
      eps: row.eps,
      smallestNormal: row.smallest_normal,
      smallestSubnormal: row.smallest_subnormal,
      hasInfinity: row.hasInf,
      hasNaN: row.hasNaN,
      hasNegativeZero: row.hasNegativeZero,
    });
  });

  test.each(Object.entries(formats.ints))("iinfo(%s)", (name, { bits, min, max }) => {
    const number = bits === 64 ? BigInt : Number;
    expect(iinfo(name)).toEqual({ bits, min: number(min), max: number(max) });
  });
});

test.each([
  ["int2", 31],
  ["uint2", 32],
  ["float4_e2m1fn", 33],
])("TensorFlow numbers %s as %d, and its reference 100 higher", (name, number) => {
  expect([asDType(number).name, asDType(number + 100).name]).toEqual([name, `${name}_ref`]);
  expect(dtypes[name].isNumeric).toBe(false);
});

test("a type that only ml_dtypes has is like its nearest relative, with no number or reference", () => {
  expect(dtypes.float6_e2m3fn).toMatchObject({
    isFloating: true,
    isNumeric: false,
    enumValue: null,
  });
  expect(dtypes.float6_e2m3fn.refDType).toBeNull();
  for (const value of ["float6_e2m3fn_ref", 99, 199])
    expect(() => asDType(value)).toRefuse("unknown-dtype");
  expect(listDTypes()).toHaveLength(2 * 33 + 5);
});

test.each([
  { value: Float32Array, want: "float32" },
  { value: new BigUint64Array(1), want: "uint64" },
  { value: new Uint8ClampedArray(1), want: "uint8" },
  { value: Buffer.alloc(1), want: "uint8" },
  { value: Boolean, want: "bool" },
  { value: String, want: "string" },
  { value: BigInt, want: "int64" },
  { value: { dtype: "half" }, want: "float16" },
])("asDType takes a JavaScript type as $want", ({ value, want }) => {
  expect(asDType(value)).toBe(dtypes[want]);
});

test.each([
  { name: "flaot32", help: 'Did you mean "float32"?' },
  { name: "bflot16", help: 'Did you mean "bfloat16"?' },
  { name: "torch.long", help: 'Did you mean "int64"? parseDType' },
  { name: "zebra", help: "listDTypes()" },
])("an unknown name gets advice: $name", ({ name, help }) => {
  expect(() => asDType(name)).toRefuse("unknown-dtype", help);
});

test("a DType is frozen, and prints as its name", () => {
  const type = dtypes.int64;
  expect([`${type}`, JSON.stringify(type), inspect(type)]).toEqual(["int64", '"int64"', "int64"]);
  expect([Object.isFrozen(type), Object.isFrozen(dtypes), dtypes.constructor]).toEqual([
    true,
    true,
    undefined,
  ]);
  expect(dtypes.bfloat16.arrayType).toBe(Uint16Array);
  expect(dtypes.int8.limits({ clipNegative: false })).toEqual([-128, 127]);
});

test("comparisons answer for anything", () => {
  expect([1, null, "nonsense", "float32_ref"].map((other) => dtypes.float32.equals(other))).toEqual(
    Array(4).fill(false),
  );
  expect(dtypes.float32.isSubtypeOf("float")).toBe(true);
  expect(dtypes.float32.mostSpecificCommonSupertype(["float32", dtypes.float])).toBe(
    dtypes.float32,
  );
  expect(dtypes.float32.mostSpecificCommonSupertype(["float32", {}])).toBeNull();
});

test("handle data is copied, and counts only on a tensor", () => {
  const data = { shapeAndType: [{ dtype: "int32", shape: [2] }] };
  const list = dtypes.variant.withHandleData(data);
  data.shapeAndType[0].shape.push(3);
  expect(list.handleData).toEqual({ shapeAndType: [{ dtype: "int32", shape: [2] }] });
  expect([list === dtypes.variant, list.equals("variant"), dtypes.variant.handleData]).toEqual([
    false,
    true,
    null,
  ]);
  expect([isTrainable(list), isTrainable({ dtype: list })]).toEqual([true, false]);
  expect(() => dtypes.int32.withHandleData(data)).toRefuse("unsupported-dtype");
});
