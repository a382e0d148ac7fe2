#include "check/libraries/arrays/library.h"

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
    .library = &arrays::kTorch,
    .type = "Tensor",
    .methods = "torch._tensor",
    .promotion = Promotion::kTorch,
    .default_float = [](const Site& site) { return site.runtime.modes.default_float; },
    .inexact_of =
        [](const Site& site, DType type) {
          return is_inexact(type) ? type : site.runtime.modes.default_float;
        },
    .sum_of = [](DType type) { return is_inexact(type) ? type : kInt64; },
    .bools_as_numbers = kInt64,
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

const arrays::ArrayRules kRules(kTraits);

}  // namespace
}  // namespace tensorspec::check::torch

const tensorspec::check::Library tensorspec::check::arrays::kTorch = {
    .module = "torch",
    .rules = torch::kRules,
    .precedence = 1,
    .claim_to_inputs = 2,
    .blurs_scalars = true,
    .einsum_sums_batch = true,
    .dialect = explain::Library::kTorch,
    .keep_dims = "keepdim=True",
};
