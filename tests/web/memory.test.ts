import { execFileSync } from "node:child_process";
import { projectPath } from "../support/reference";

/** Runs in a new process, where `wasmBytes()` gives the size of each module's latest memory, in all. */
function measure(script, ...flags) {
  const watch = `const memories = new Map();
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, [bytes]) => Object.assign(new Module(bytes), { id: bytes.length }) });
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
      const instance = new Instance(...args);
      memories.set(args[0].id, Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory));
      started++;
      return instance;
    } });
    let started = 0;
    const wasmBytes = () => [...memories.values()].reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
    const ts = require("tensorspec");
    const graph = require("tensorspec/graph");
    const { check } = require("tensorspec/check");`;
  const program = `${watch} console.log(JSON.stringify((${script})()))`;
  return JSON.parse(
    execFileSync(process.execPath, [...flags, "-e", program], { cwd: projectPath() }),
  );
}

test("nothing starts until it is needed", () => {
  expect(measure("() => [ts.dtypes.float32.max, ts.finfo('half').max, wasmBytes()].at(-1)")).toBe(
    0,
  );
});

test("a million calls, failing ones among them, leave WASM memory no larger", () => {
  const [before, after] = measure(`() => {
    Error.stackTraceLimit = 0;
    const failing = [() => ts.broadcastShapes(["n", 3], [4]), () => ts.parseSpec("f32[2,"), () => ts.resultType(["int8", "bool"])];
    const passing = [() => ts.mergeShapes(["n"], [2]), () => ts.cast([1], "int4"), () => ts.parseShape("2x3"), () => ts.broadcastShapes([2], [1])];
    const run = (count) => {
      for (let i = 0; i < count; i++) {
        try { (i % 10 === 0 ? failing[i % 3] : passing[i % 4])(); } catch (error) { if (!error.code) throw error; }
      }
      return [wasmBytes(), started];
    };
    return [run(100), run(1e6)];
  }`);
  expect([before[0] > 0, after]).toEqual([true, before]);
});

test("a 1 GiB array streams through less than 32 MB", () => {
  const [last, sum, bytes] = measure(`() => {
    const data = new Float32Array(2 ** 28).fill(1);
    return [ts.cast(data, "bfloat16").at(-1), ts.sumToShape({ data, shape: [2 ** 14, 2 ** 14] }, [1, 1]).data[0], wasmBytes()];
  }`);
  expect([last, sum, bytes > 0 && bytes < 32e6]).toEqual([0x3f80, 2 ** 28, true]);
});

const LARGE_CALLS = [
  ["check", '(n) => check("x = tf.zeros([2]) + 1\\n".repeat(n / 25)).complete'],
  ["graph", '(n) => graph.parseFullType("PRODUCT[" + "ANY,".repeat(n / 4) + "]").typeId'],
  [
    "broadcasts",
    "(n) => ts.explainBroadcast(...Array(Math.ceil(n / 254)).fill(Array(254).fill(1))).ok",
  ],
];

test.each(LARGE_CALLS)("the memory that a large call takes is given back: %s", (_, call) => {
  const [small, large, again] = measure(
    `() => [100, 1e6, 100].map((n) => [(${call})(n), wasmBytes()])`,
  );
  expect(large[1]).toBeGreaterThan(16 * 2 ** 20);
  expect(again).toEqual(small);
});

test.each(LARGE_CALLS)("running out of memory is a limit like any other: %s", (name, call) => {
  const attempt = `(n) => { try { return (${call})(n); } catch (error) { return error.code; } }`;
  const [small, large, again] = measure(
    `() => [100, 1e6, 100].map(${attempt})`,
    "--wasm-max-mem-pages=100",
  );
  expect([Boolean(small), large, again]).toEqual([
    true,
    name === "check" ? false : "limit-exceeded",
    small,
  ]);
});

test("JavaScript's stack running out inside a call breaks nothing", () => {
  const [overflows, ...answers] = measure(`() => {
    const calls = [
      () => check("x = tf.abs(" + "(".repeat(50) + "tf.zeros([2])" + ")".repeat(50) + ")").values[0].shape,
      () => graph.formatFullType("TFT_ARRAY[TFT_TENSOR[TFT_BOOL]]"),
      () => ts.broadcastShapes(["n", 1], [3]),
      () => ts.parseShape("2x3"),
      () => Array.from(ts.cast([1], "float16")),
    ];
    let overflows = 0;
    // Goes as deep as it can, then tries the call at each depth on the way back, until it has room.
    const fromTheDeep = (call) => {
      try { return fromTheDeep(call); } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        overflows++;
        return call();
      }
    };
    for (const call of calls) for (let i = 0; i < 5; i++) { call(); fromTheDeep(call); }
    return [overflows, ...calls.map((call) => call())];
  }`);
  expect(overflows).toBeGreaterThan(25);
  expect(answers).toEqual([[2], "ARRAY[TENSOR[BOOL]]", ["n", 3], [2, 3], [0x3c00]]);
});
