import { constants } from "node:buffer";
import * as ts from "tensorspec";
import { check, explainError } from "tensorspec/check";
import { openSafetensors, writeNpy, writeSafetensors } from "tensorspec/files";
import * as graph from "tensorspec/graph";
import { safetensorsFile } from "../support/files";

const MB = 2 ** 20;
const ones = (rank) => Array(rank).fill(1);
const nest = (levels, open, core, close) => open.repeat(levels) + core + close.repeat(levels);
const nestedType = (levels) =>
  ones(levels - 1).reduce((type) => ({ typeId: "TFT_ARRAY", args: [type] }), {});

function nestedBytes(levels) {
  const prefixes = [];
  for (let length = 0, level = 1; level < levels; level++) {
    const varint =
      length < 128
        ? [length]
        : length < 16384
          ? [length | 128, length >> 7]
          : [length | 128, (length >> 7) | 128, length >> 14];
    prefixes.push([0x12, ...varint]);
    length += 1 + varint.length;
  }
  return Uint8Array.from(prefixes.reverse().flat());
}

/** The checker notes a limit, where the others throw. */
function checked(source) {
  const { diagnostics, notes } = check(source);
  const [first] = [...diagnostics, ...notes];
  if (first) throw new ts.TensorSpecError(first.code, first.message);
}

test.each([
  ["rank", 254, 1e6, (n) => ts.broadcastShapes(ones(n), [2])],
  ["rank, of a plan", 254, 1e6, (n) => ts.broadcastPlan(ones(n), [2], { fuse: false })],
  ["rank, of a result", 254, 500, (n) => ts.concatShapes(ones(n >> 1), ones(n - (n >> 1)))],
  [
    "rank, of data",
    254,
    1e4,
    (n) => ts.sumToShape(ts.broadcastTo({ data: Int8Array.of(1), shape: [] }, ones(n)), []),
  ],
  ["rank, in text", 254, 1e5, (n) => ts.parseShape(ones(n).join("x"))],
  ["rank, in a program", 254, 1e5, (n) => checked(`x: bool[${ones(n)}]`)],
  [
    "elements",
    2 ** 53 - 1,
    2 ** 100,
    (n) => ts.numElements(n < 2 ** 53 ? [n, 1] : [2 ** 50, n / 2 ** 50]),
  ],
  ["nesting, of an object", 100, 1e5, (n) => graph.hash(nestedType(n))],
  ["nesting, of text", 100, 1e5, (n) => graph.parseFullType(nest(n - 1, "ARRAY[", "ANY", "]"))],
  [
    "nesting, of a text proto",
    100,
    1e5,
    (n) => graph.parseFullType(nest(n - 1, "args {", "", "}")),
  ],
  ["nesting, of bytes", 100, 1e5, (n) => graph.decodeFullType(nestedBytes(n))],
  [
    "nesting, of brackets",
    100,
    1e5,
    (n) => checked(`x = tf.constant(${nest(n - 1, "[", "1", "]")})`),
  ],
  ["nesting, of calls", 100, 1e5, (n) => checked(nest(n, "tf.abs(", "1", ")"))],
  ["nesting, of signs", 100, 1e5, (n) => checked(nest(n, "-", "1", ""))],
  ["text, as a shape", MB, 50 * MB, (n) => ts.parseShape("[2]".padEnd(n))],
  ["text, as a dtype", MB, 50 * MB, (n) => ts.parseDType("f32".padEnd(n))],
  [
    "text, as a message",
    MB,
    50 * MB,
    (n) => ts.findShapes("[1] ".repeat(n / 4) + " ".repeat(n % 4)),
  ],
  [
    "text, as a type",
    MB,
    50 * MB,
    (n) => graph.parseFullType(`PRODUCT[${"ANY,".repeat(n / 4 - 3)}]`.padEnd(n)),
  ],
  [
    "text, as an error",
    MB,
    50 * MB,
    (n) => explainError("mismatch [1, 2] size 3 ((".repeat(n / 25).padEnd(n)),
  ],
  ["text, as a program", MB, 50 * MB, (n) => checked("x = 1 + 2\n".repeat(n / 10).padEnd(n))],
])("%s: %d passes, and more does not", (_, limit, far, call) => {
  call(limit);
  for (const size of [limit + 1, far].filter((n) => n !== 2 ** 53))
    expect(() => call(size)).toRefuse("limit-exceeded");
  expect(() => call(limit)).not.toThrow();
});

test("a safetensors header of 100,000,000 bytes passes, and more does not", async () => {
  const open = (length) => {
    const prefix = new Uint8Array(BigUint64Array.of(BigInt(length)).buffer);
    const header = () => Buffer.alloc(length, " ").fill("{}", 0, 2);
    return openSafetensors({
      size: 8 + length,
      read: async (offset) => (offset === 0 ? prefix : header()),
    });
  };
  expect((await open(1e8)).tensors).toEqual([]);
  for (const length of [1e8 + 1, 1e12]) await expect(open(length)).toReject("limit-exceeded");
});

test.each([
  ["invalid-file", "", "["],
  ["invalid-file", "[", "{},"],
  ["invalid-file", "{", "{},"],
  ["invalid-file", "{", '"a":{},'],
  ["limit-exceeded", '{"a":', "["],
  ["limit-exceeded", '{"a":', '{"a":'],
  ["limit-exceeded", '{"a":[', "{},"],
  ["limit-exceeded", '{"a":{"shape":[', "1,"],
  ["limit-exceeded", '{"__metadata__":[', '"",'],
])("%s, before it is built: a 99 MB header of %s%s…", async (code, start, repeated) => {
  const header = Buffer.concat([Buffer.from(start), Buffer.alloc(99e6, repeated)]);
  const parse = jest.spyOn(JSON, "parse");
  await expect(openSafetensors(safetensorsFile(header))).toReject(code);
  expect(parse.mock.calls.filter(([text]) => text.length > 100)).toEqual([]);
  parse.mockRestore();
});

// Later versions of Node have no limit that a test could reach.
(constants.MAX_LENGTH <= 2 ** 32 ? test : test.skip)(
  "a file too large for a Blob is refused before it is copied",
  () => {
    const tensor = { data: new Int32Array(2 ** 26), shape: [2 ** 26] };
    const before = process.resourceUsage().maxRSS;
    expect(() => writeSafetensors({ ...Array(17).fill(tensor) })).toRefuse("limit-exceeded");
    expect(() => writeNpy({ data: new Int32Array(2 ** 30), shape: [2 ** 30] })).toRefuse(
      "limit-exceeded",
    );
    expect(process.resourceUsage().maxRSS - before).toBeLessThan(500_000);
  },
);

test("a type that shares its parts cannot ask for exponential work", () => {
  const doubled = ones(60).reduce((type) => ({ typeId: "TFT_PRODUCT", args: [type, type] }), {});
  expect(() => graph.formatFullType(doubled)).toRefuse("limit-exceeded");
});
