import { dtypeName, dtypeNumber, listDialects, listDTypes, parseDType } from "tensorspec";
import { expectAllAgree, outcome, REFUSED, reference } from "../support/reference";

const { types, ambiguous, misleading } = reference("numeric/names");
const COLUMNS = { zarr: "zarr3", "onnxruntime-web": "onnxruntimeWeb" };

// What the two libraries' sources have gained since the recorded versions.
const LATER = {
  tensorflow: {
    int2: { name: "DT_INT2", enum: 31 },
    uint2: { name: "DT_UINT2", enum: 32 },
    float4_e2m1fn: { name: "DT_FLOAT4_E2M1FN", enum: 33 },
  },
  tflite: {
    int2: { name: "INT2", enum: 19 },
    uint4: { name: "UINT4", enum: 20 },
    float8_e4m3fn: { name: "FLOAT8_E4M3FN", enum: 21 },
    float8_e5m2: { name: "FLOAT8_E5M2", enum: 22 },
  },
};

test.each(listDialects())("%s's names and numbers, both ways", (dialect) => {
  for (const [dtype, row] of Object.entries(types)) {
    const entry = LATER[dialect]?.[dtype] ?? row[COLUMNS[dialect] ?? dialect];
    const name = entry?.name ?? entry;
    expect([dtypeName(dtype, dialect), dtypeNumber(dtype, dialect)]).toEqual([
      name,
      entry?.enum ?? null,
    ]);
    for (const spelling of [name, entry?.enum, entry?.descr].filter((each) => each != null)) {
      expect(parseDType(spelling, { dialect })).toBe(dtype);
    }
  }
});

test("references have TensorFlow's names", () => {
  for (const row of reference("tensorflow/dtypes").dtypes) {
    expect([dtypeName(row.name, "tensorflow"), parseDType(row.enum_name)]).toEqual([
      row.enum_name,
      row.name,
    ]);
  }
  for (const { name } of listDTypes()) expect(parseDType(name)).toBe(name);
});

test("a dialect settles each ambiguous spelling", () => {
  const readings = [ambiguous, misleading].flatMap(Object.values).flatMap(Object.entries);
  const cases = readings.flatMap(([dtype, uses]) => uses.map((use) => [dtype, ...use.split(":")]));
  expectAllAgree(cases, ([dtype, dialect, text]) => [
    outcome(() => parseDType(text, { dialect })),
    dtype === "float128" ? REFUSED : dtype,
  ]);
});

test("spellings from the wild", () => {
  const { dtypes } = reference("notation/spellings");
  expectAllAgree(dtypes, ({ text, dialect, dtype, mayRefuse }) => {
    const got = outcome(() => parseDType(text, { dialect }));
    return [got, mayRefuse && got === REFUSED ? got : dtype];
  });
  expectAllAgree(
    dtypes.filter((row) => row.dialect),
    ({ text, dtype, ambiguousWithoutDialect }) => [
      outcome(() => parseDType(text)),
      // Bare, "float" follows TensorFlow, and "int" is NumPy's int64 or PyTorch's int32.
      ambiguousWithoutDialect || text === "int" ? REFUSED : text === "float" ? "float32" : dtype,
    ],
  );
});

test.each([
  ["F4", "float4_e2m1fn"],
  ["f4", "float32"],
  ["Float32", "float32"],
  [" “bf16” ", "bfloat16"],
  ["ｆｌｏａｔ１６", "float16"],
  ["np.dtype('<u2')", "uint16"],
  ["torch.cuda.ByteTensor", "uint8"],
  ["jax.numpy.int4", "int4"],
  ["kTfLiteFloat32", "float32"],
  ["Uint8ClampedArray", "uint8"],
  ["si32", "int32"],
  ["<class 'float'>", "float64"],
  ["numpy.dtypes.Float32DType", "float32"],
  ["c10::Half", "float16"],
  ["uint8_t", "uint8"],
])("%s is %s", (text, dtype) => {
  expect(parseDType(text)).toBe(dtype);
});

test.each([
  { text: "i8", code: "ambiguous-dtype", says: /int8 in mlir or int64 in numpy/ },
  { text: "e4m3", code: "ambiguous-dtype", says: /float8_e4m3 or float8_e4m3fn/ },
  { text: 1, code: "ambiguous-dtype", says: /enum/ },
  { text: "torch.complex32", code: "unsupported-dtype", says: /complex32/ },
  { text: "<f16", code: "unsupported-dtype", says: /f16/ },
  { text: "<U8", code: "unsupported-dtype", says: /U8/ },
  { text: "<i32", code: "unknown-dtype", says: /i32/ },
  { text: "float32 please", code: "unknown-dtype", says: /please/ },
  { text: "", code: "unknown-dtype", says: /""/ },
  { text: "f8", dialect: "xla", code: "unknown-dtype", says: /f8/ },
  { text: "f32", dialect: "caffe", code: "invalid-argument", says: /numpy/ },
])("refuses $text", ({ text, dialect, code, says }) => {
  expect(() => parseDType(text, { dialect })).toRefuse(code, says);
});
