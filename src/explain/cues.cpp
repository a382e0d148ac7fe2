#include "explain/cues.h"

#include <algorithm>

namespace tensorspec::explain {
namespace {

using enum Cause;

constexpr bool kNeedsClash = true;

// clang-format off
constexpr std::initializer_list<Cue> kCues = {
    {kNoneOfOurs,  {"allocate", "out of memory", "oom ", "# bytes", "size changed", "same device", "values to unpack", "has no attribute",
                    "unsupported operand", "list index", "tuple index", "string index", "list assignment", "object cannot be", "object is not",
                    "inplace operation", "positional argument", "keyword argument", "positional indexer"}},
    {kGgmlWeights, {"has wrong shape expected @ got @"}, {}, kNeedsClash},
    {kWeights,     {"copying a param", "size mismatch for", "weight shape", "variable shape", "assigned value", "in the checkpoint"}, {}, kNeedsClash},
    {kDType,       {"same dtype", "same type", "same data type", "scalar type", "input type", "data type", "cannot cast", "can t be cast", "dtype mismatch",
                    "type mismatch", "does not match type", "requested dtype", "expected dtype", "found dtype", "expected type", "dtypes"}, {}, kNeedsClash},

    {kRank,        {"too many indices", "number of dimensions", "number of dims", "number of spatial dim", "number of axes", "same rank", "equal rank", "invalid rank", "must be rank", "at least rank",
                    "ranks of", "be a matrix", "not a matrix", "is not a vector", "should be a vector", "must be a scalar", "number of sizes", "# d or # d", "# d unbatched", "# d tensor", "# d input",
                    "axes don t match", "must have rank", "should have rank", "must be at least # d", "must be # d", "# d array", "too many axes", "enough dimensions"}},
    {kRank,        {"op transpose"}, {"dimension must be #"}},
    {kAxis,        {"dimension out of range", "axis # is out of", "invalid reduction dimension", "invalid axis", "dimension specified as"}},
    {kAxis,        {"axis", "dim ", "dimensions in the range"}, {"in the range #", "in range #"}, kNeedsClash},
    {kIndex,       {"out of bound", "out of range", "is not in #", "valid range", "out of data bounds", "t n classes", "srcindex"},
                   {"index", "indices", "target", "label", "idx", "classes"}},
    {kRank,        {"ndim", "rank", "# d ", "# dim"}, {"expect", "support", "invalid", "but", "given", "must", "should", "requires", "needs", "only", "mismatch"}, kNeedsClash},
    {kMask,        {"mask @", "boolean index"}, {"match"}},

    {kWindow,      {"kernel size can t", "negative dimension size", "output size is too small", "output size would be", "dimensions in the output is",
                    "smaller than the kernel", "smaller than kernel", "larger than the input"}},
    {kChannels,    {"# channels", "input depth", "filter depth", "depth of input", "input channels", "kernel channels", "feature dimension"}},
    {kFeatures,    {"to have value", "# features", "input size expected"}, {}, kNeedsClash},
    {kReshape,     {"reshape", "invalid for input of size", "total size", "requested shape has", "requested shape requires", "should have # values",
                    "divide axis", "don t multiply up", "product of shape", "# elements but got shape"}},
    {kStack,       {"stack expects", "all input arrays must have the same", "inhomogeneous", "pack ", "cannot batch", "non rectangular", "expected sequence of length"}},
    {kStack,       {"stack "}, {"match", "equal", "same"}, kNeedsClash},
    {kConcat,      {"concat", "except in dim"}, {"match", "equal", "same", "differ", "mismatch"}},
    {kConcat,      {"except on the axis", "except for the", "except along"}, {"same shape", "matching shapes"}},
    {kPairedSizes, {"contracting dimensions", "batch2 tensor", "dot general"}},
    {kMatmul,      {"mat1", "matmul", "batchmatmul", "fusedmatmul", "matrix size", "matrix multipl", "not aligned", "core dimension", "inner dimension", "inner shape",
                    "einsum", "tensordot", "for sum", "m1 @", "vec @", "gemm", "contracted dim"},
                   {"match", "mismatch", "equal", "incompatible", "cannot", "not ", "same", "different"}},

    {kBroadcastTo, {"expanded size", "the broadcast shape", "broadcast input array", "cannot be broadcast to @", "broadcast to indexing", "broadcast to the indexing",
                    "unable to broadcast", "broadcastto", "cannot be broadcast to the", "broadcast to shape", "cannot broadcast to"}},
    {kEqual,       {"target size", "same shape", "same first dimension", "same size", "are incompatible", "batch size"}, {}, kNeedsClash},
    {kBroadcastTo, {"broadcast"}, {"requested"}},
    {kBroadcast,   {"broadcast", "non singleton dimension"}},
    {kBroadcast,   {"incompatible shapes", "dimensions must be equal"}, {}, kNeedsClash},

    {kTrailing,    {"normalized shape"}, {}, kNeedsClash},
    {kSamples,     {"cardinality", "number of samples", "numbers of samples", "input samples", "mismatch between tensors"}},
    {kEqual,       {"match", "mismatch", "equal", "inconsistent", "same", "compatible", "incompatible", "expect", "should", "invalid", "differ", "cannot", "can not", "imply", "must", "incorrect", "wrong", "passed for"},
                   {"shape", "size", "dim", "length", "elements", "features", "channels", "values", "rows", "columns"}, kNeedsClash},
    {kDType,       {"type", "dtype", "cast", "convert", "tensor"}, {}, kNeedsClash},
    {kDType,       {"not implemented for", "floating point", "scalar type", "allowed values", "must be long", "must be int", "expected dtype", "unsupported dtype"}},
};
// clang-format on

struct Signs {
  Library library;
  // Looked for in the final error, and then in the whole log.
  Words phrases;
  Words paths;
};

constexpr std::initializer_list<Signs> kSigns = {
    {Library::kKeras,
     {"layer", "keras", "target shape @", "cardinality", "when checking"},
     {"keras"}},
    {Library::kTorch, {"torch", "mat1", "non singleton", "scalar type", "given groups"}, {"torch"}},
    {Library::kJax,
     {"jax", "lax ", "dot general", "shapes for broadcasting", "types for broadcasting"},
     {"jax", "JAX"}},
    {Library::kTensorFlow,
     {"op ", "with input shapes", "tensorflow", "tf ", "tensorspec", "cannot feed", "logits",
      "passed to parameter"},
     {"tensorflow"}},
};

}  // namespace

bool Cue::matches(const Facts& facts) const {
  return facts.says(phrases) && (along_with.size() == 0 || facts.says(along_with));
}

std::span<const Cue> all_cues() { return kCues; }

Library guess_library(std::string_view log, std::string_view kind, const Facts& facts) {
  // These two take NumPy's arrays, or something like them.
  if (facts.says({"ortrun", "onnxruntime", "cannot set tensor"})) return Library::kNumPy;
  if (kind == "Error") return Library::kTensorFlowJs;
  for (const Signs& signs : kSigns) {
    if (facts.says(signs.phrases)) return signs.library;
  }
  if (facts.says({"operand", "array"}) && !log.contains("jax")) return Library::kNumPy;
  for (const Signs& signs : kSigns) {
    if (std::ranges::any_of(signs.paths, [&](std::string_view path) { return log.contains(path); }))
      return signs.library;
  }
  return kind == "RuntimeError" || facts.says({"tensor", "target"}) ? Library::kTorch
                                                                    : Library::kNumPy;
}

}  // namespace tensorspec::explain
