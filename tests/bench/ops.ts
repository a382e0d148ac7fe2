import * as tf from "@tensorflow/tfjs-core";
import * as ours from "tensorspec/ops";
import { raceCalls, report } from "./measure";

const { backend_util: backend, util } = tf;
const tensors = (shapes) => shapes.map((shape) => ({ shape }));

// Each peer takes our arguments, and does what TensorFlow.js's own kernel does to check them and
// find the shape.
const PEERS = {
  conv: (input, filter, { stride, padding }) =>
    backend.computeConv2DInfo(input, filter, stride, 1, padding).outShape,
  pool: (input, size, { stride, padding }) =>
    backend.computePool2DInfo(input, size, stride, 1, padding).outShape,
  einsum(equation, shapes) {
    const { allDims, summedDims, idDims } = backend.decodeEinsumEquation(equation, shapes.length);
    backend.checkEinsumDimSizes(allDims.length, idDims, tensors(shapes));
    const sizes = new Array(allDims.length - summedDims.length);
    for (const [operand, ids] of idDims.entries())
      for (const [axis, id] of ids.entries())
        if (id < sizes.length) sizes[id] = shapes[operand][axis];
    return sizes;
  },
  matmul(a, b) {
    util.assert(a[a.length - 1] === b[b.length - 2], () => "inner sizes");
    const batch = backend.assertAndGetBroadcastShape(a.slice(0, -2), b.slice(0, -2));
    return batch.concat([a[a.length - 2], b[b.length - 1]]);
  },
  reshape(shape, to) {
    const size = util.sizeFromShape(shape);
    const result = util.inferFromImplicitShape(to, size);
    util.assert(size === util.sizeFromShape(result), () => "sizes");
    return result;
  },
  concat(shapes, axis) {
    const [found] = util.parseAxisParam(axis, shapes[0]);
    backend.assertParamsConsistent(shapes, found);
    return backend.computeOutShape(shapes, found);
  },
  reduce: (shape, axes) =>
    backend.computeOutAndReduceShapes(shape, util.parseAxisParam(axes, shape))[0],
  squeeze: (shape, axes) => util.squeezeShape(shape, axes).newShape,
  index: (shape, [{ start, stop, step }]) =>
    tf.slice_util.sliceInfo(shape, [start], [stop], [step], 0, 0, 0, 0, 0).finalShape,
  // It leaves out the last stride, which is 1.
  strides: util.computeStrides,
  normalizeAxis: (axis, rank) => util.parseAxisParam(axis, { length: rank })[0],
};

const last = (stride, padding) => ({ stride, padding, channels: "last" });

// biome-ignore format: one line a call.
const CALLS = {
  conv: [[[8, 224, 224, 3], [7, 7, 3, 64], last(2, 3)], [[8, 56, 56, 64], [3, 3, 64, 64], last(1, "same")]],
  pool: [[[8, 112, 112, 64], 3, last(2, 1)], [[8, 28, 28, 32], 2, last(2, "valid")]],
  einsum: [["bhqd,bhkd->bhqk", [[2, 8, 16, 64], [2, 8, 32, 64]]], ["ij,jk->ik", [[4, 5], [5, 6]]]],
  matmul: [[[8, 128, 64], [64, 32]], [[2, 8, 16, 64], [2, 8, 64, 16]]],
  reshape: [[[8, 7, 7, 64], [8, -1]], [[128, 768], [128, 12, 64]]],
  concat: [[[[8, 16, 64], [8, 1, 64]], 1], [[[4, 3], [4, 5], [4, 2]], -1]],
  reduce: [[[8, 7, 7, 64], [1, 2]], [[32, 10], [-1]]],
  squeeze: [[[8, 1, 1, 64], [1, 2]], [[1, 10], [0]]],
  index: [[[128, 64, 3], [{ start: 1, stop: 100, step: 2 }]], [[32, 10], [{ start: 0, stop: -1, step: 1 }]]],
  strides: [[[8, 7, 7, 64]], [[32, 10]]],
  normalizeAxis: [[-1, 4], [1, 2]],
};

export async function ops() {
  console.log("\ntensorspec/ops, a call, over two sets of arguments");
  for (const [name, inputs] of Object.entries(CALLS)) {
    for (const args of inputs) {
      if (!String(ours[name](...args)).startsWith(String(PEERS[name](...args))))
        throw new Error(`The peer for ${name} gives another answer.`);
    }
    const call = `f(${inputs[0].map((_, at) => `p[${at}]`)})`;
    const rivals = { ours: [ours[name], call], "TensorFlow.js": [PEERS[name], call] };
    report(name, await raceCalls(rivals, inputs));
  }
}
