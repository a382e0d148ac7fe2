import { execFileSync } from "node:child_process";
import { projectPath } from "../support/reference";

/** Runs in a new process, where `wasmBytes()` gives the size of the WASM memory in use. */
function measure(script) {
  const watch = `const memories = [];
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
      const instance = new Instance(...args);
      memories.push(...Object.values(instance.exports).filter((each) => each instanceof WebAssembly.Memory));
      return instance;
    } });
    const wasmBytes = () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
    const ts = require("tensorspec");`;
  return JSON.parse(
    execFileSync(process.execPath, ["-e", `${watch} console.log(JSON.stringify((${script})()))`], {
      cwd: projectPath(),
    }),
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
      return wasmBytes();
    };
    return [run(100), run(1e6)];
  }`);
  expect([before > 0, after]).toEqual([true, before]);
});

test("a 1 GiB array streams through less than 32 MB", () => {
  const [last, sum, bytes] = measure(`() => {
    const data = new Float32Array(2 ** 28).fill(1);
    return [ts.cast(data, "bfloat16").at(-1), ts.sumToShape({ data, shape: [2 ** 14, 2 ** 14] }, [1, 1]).data[0], wasmBytes()];
  }`);
  expect([last, sum, bytes > 0 && bytes < 32e6]).toEqual([0x3f80, 2 ** 28, true]);
});
