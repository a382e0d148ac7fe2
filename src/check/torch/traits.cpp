#include "check/interpreter/interpreter.h"
#include "check/torch/library.h"

namespace tensorspec::check::torch {
namespace {

using enum DType;

std::optional<DType> dtype_named(std::string_view name) {
  for (const auto& [alias, type] :
       std::initializer_list<std::pair<std::string_view, DType>>{{"long", kInt64},
                                                                 {"int", kInt32},
                                                                 {"short", kInt16},
                                                                 {"cfloat", kComplex64},
                                                                 {"cdouble", kComplex128}}) {
    if (name == alias) return type;
  }
  return find_by_name(name).transform([](DataType type) { return type.base; });
}

const arrays::Traits kTraits = {
    .library = Library::kTorch,
    .module = "torch",
    .type = "Tensor",
    .promotion = Promotion::kTorch,
    .default_float = [](const Site& site) { return site.interpreter.default_float; },
    .inexact_of =
        [](const Site& site, DType type) {
          return is_inexact(type) ? type : site.interpreter.default_float;
        },
    .sum_of = [](DType type) { return is_inexact(type) ? type : kInt64; },
    .can_store =
        [](DType result, DType into) {
          return tensor_operand(result).category <= tensor_operand(into).category;
        },
    .dtype_named = dtype_named,
    .synonyms = {"astype",      "to",     "cast",        "to",        "array",      "tensor",
                 "constant",    "tensor", "expand_dims", "unsqueeze", "reduce_sum", "sum",
                 "reduce_mean", "mean",   "reduce_max",  "amax",      "copy",       "clone",
                 "power",       "pow",    "Dense",       "Linear"},
};

}  // namespace

const TensorLibrary& rules() {
  static const arrays::ArrayLibrary library(kTraits);
  return library;
}

}  // namespace tensorspec::check::torch
