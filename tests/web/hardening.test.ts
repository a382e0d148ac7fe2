// Whatever goes in, what comes out is an answer or a TensorSpecError, and the next call is right.

import fc from "fast-check";
import * as root from "tensorspec";
import * as checker from "tensorspec/check";
import * as files from "tensorspec/files";
import * as graph from "tensorspec/graph";
import * as ops from "tensorspec/ops";
import * as project from "tensorspec/project";
import * as quant from "tensorspec/quant";
import * as testing from "tensorspec/testing";
import { castableTypes, knownShape, partialShape } from "../support/arbitraries";
import { fullType } from "../support/full-types";
import { fromHex, reference, referenceBytes } from "../support/reference";
import { savedBytes, savedFiles } from "../support/saved";

async function settle(call) {
  try {
    await call();
  } catch (error) {
    if (!(error instanceof root.TensorSpecError)) throw error;
  }
  expect(root.broadcastShapes(["n", 1], [3])).toEqual(["n", 3]);
  expect(graph.formatFullType("TFT_TENSOR[BOOL]")).toBe("TENSOR[BOOL]");
}

const KEYS =
  `data shape dtype dims type from fromPacked toPacked length out overflow as signal onProgress size read rules
  dialect scalar typeId args s i name outputArg attr experimentalFullType list required span start end labels handleData
  shapeAndType varName numberOfTupleElements __proto__ scale zeroPoint axis block symmetric scaleDType packed
  rtol atol ulps equalNaN entries label allowExtra blocks keepDims start stop step stride dilation padding groups ceil broadcastTo operation`.split(
    /\s+/,
  );

const views = [Uint8Array, Int8Array, Uint16Array, Int32Array, Float32Array, BigInt64Array];
const leaf = fc.oneof(
  fc.anything({
    maxDepth: 1,
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
    withSparseArray: true,
    stringUnit: "binary",
  }),
  fc.constantFrom(
    undefined,
    null,
    true,
    0,
    1,
    2,
    -1,
    2 ** 53,
    "",
    "\ud800",
    Symbol.iterator,
    Math.max,
    () => {},
    new DataView(new ArrayBuffer(4)),
    new SharedArrayBuffer(8),
  ),
  fc.constantFrom(
    "string",
    "variant",
    "half_ref",
    "numpy",
    "throw",
    "int",
    "f32[n]",
    "TENSOR",
    "MapDataset",
    "x = 1",
    "q8_0",
    "q4_k",
  ),
  fc.constantFrom(...castableTypes, ...castableTypes.map(String)),
  fc.tuple(fc.constantFrom(...views), fc.nat(4)).map(([Type, length]) => new Type(length)),
  fc.record({
    data: fc.constantFrom(new Float32Array(2), new Uint8Array(2)),
    shape: fc.constantFrom([2], [1, 2], []),
  }),
  knownShape,
  partialShape,
  fullType,
);
const around = (inner) =>
  fc.oneof(
    inner,
    inner,
    fc.array(inner, { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...KEYS), inner, { maxKeys: 3 }),
  );
const anything = around(around(leaf));

const methods = [
  "limits",
  "withHandleData",
  "isCompatibleWith",
  "equals",
  "mostSpecificCommonSupertype",
];
const calls = {
  ...Object.fromEntries(
    methods.map((name) => [`DType.${name}`, (...args) => root.dtypes.variant[name](...args)]),
  ),
  ...root,
  ...files,
  ...graph,
  ...ops,
  ...checker,
  decodeText: project.decodeText,
  // A random string could name a real folder, so only the files and the options are random.
  checkProject: (content, options) => project.checkProject({ "a.py": content }, options),
  fixProject: (content, options) => project.fixProject({ "a.ipynb": content }, options),
  ...quant,
  ...testing,
  ...testing.matchers,
  "a type constructor": (op) => graph.unaryGeneric("TFT_ARRAY")(op),
};

const NOT_CALLS = ["TensorSpecError", "dtypes", "matchers"];

test.each(Object.keys(calls).filter((name) => !NOT_CALLS.includes(name)))(
  "%s takes anything",
  (name) =>
    fc.assert(
      fc.asyncProperty(fc.array(anything, { minLength: 1, maxLength: 3 }), (args) =>
        settle(() => calls[name](...args)),
      ),
    ),
);

/** One of the samples with a few bytes overwritten, and perhaps cut short. */
function mutated(samples) {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('0129-[]{}(),"\\e')));
  return fc
    .tuple(
      fc.constantFrom(...samples),
      fc.array(fc.tuple(fc.nat(), byte), { maxLength: 3 }),
      fc.option(fc.nat(), { freq: 2 }),
    )
    .map(([sample, edits, end]) => {
      const bytes = Uint8Array.from(sample);
      for (const [at, value] of edits) bytes[at % bytes.length] = value;
      return end === null ? bytes : bytes.subarray(0, end % (bytes.length + 1));
    });
}

async function readEveryTensor(bytes) {
  const file = await files.openSafetensors(bytes);
  for (const { name } of file.tensors) await file.read(name, { as: "float32" });
}

const protos = reference("tensorflow/fulltypes").types.map(({ bytes }) => fromHex(bytes));
const programs = reference("programs/realistic").cases.map(({ source }) => Buffer.from(source));

function formatEveryDiagnostic(bytes) {
  const source = Buffer.from(bytes).toString();
  // Even a TensorSpecError would be a fault here.
  expect(() =>
    checker.check(source).diagnostics.map((each) => checker.formatDiagnostic(source, each)),
  ).not.toThrow();
}

test.each([
  ["safetensors", [referenceBytes("numeric/weights.safetensors")], readEveryTensor],
  ["npy", reference("files/files").npy.map(({ hex }) => fromHex(hex)), files.readNpy],
  ["FullTypeDef", protos, graph.decodeFullType],
  ["SerializedDType", protos, graph.decodeDType],
  ["program", programs, formatEveryDiagnostic],
])("a damaged %s", (_, samples, read) =>
  fc.assert(
    fc.asyncProperty(mutated(samples), (bytes) => settle(() => read(bytes))),
    { numRuns: 2000 },
  ),
);

async function readEveryWeight(source) {
  const file = await files.dequantized(await files.openTensors(source));
  for (const { name } of file.tensors) await settle(() => file.read(name));
}

const saved = (library, names) => names.split(" ").map((name) => savedBytes(library, name));
const [weights, manifest] = savedFiles("tfjs", "quantized");

test.each([
  [
    "PyTorch",
    saved("torch", "views.pt views-legacy.pt training-0-legacy.ckpt training-5.ckpt odd.pt"),
  ],
  ["ONNX", saved("onnx", "typed.onnx linear.onnx nbits-4-zero-points.onnx lstm.onnx")],
  ["Keras", saved("keras", "odd.h5 keras2.h5 functional.keras")],
  [
    "TensorFlow.js",
    saved("tfjs", "quantized/model.json"),
    (bytes) => [new File([bytes], manifest.name), weights],
  ],
])("a damaged %s file", (_, samples, ...[sourceOf = (bytes) => bytes]) =>
  fc.assert(
    fc.asyncProperty(mutated(samples), (bytes) => settle(() => readEveryWeight(sourceOf(bytes)))),
    { numRuns: 1000 },
  ),
);
