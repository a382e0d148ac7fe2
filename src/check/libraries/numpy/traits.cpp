#include "check/libraries/arrays/library.h"

namespace tensorspec::check::numpy {
namespace {

using enum DType;

std::optional<DType> dtype_named(std::string_view name) {
  for (const auto& [alias, type] :
       std::initializer_list<std::pair<std::string_view, DType>>{{"bool_", kBool},
                                                                 {"int_", kInt64},
                                                                 {"intp", kInt64},
                                                                 {"long", kInt64},
                                                                 {"longlong", kInt64},
                                                                 {"intc", kInt32},
                                                                 {"short", kInt16},
                                                                 {"ubyte", kUInt8},
                                                                 {"uint", kUInt64},
                                                                 {"single", kFloat32},
                                                                 {"cdouble", kComplex128}}) {
    if (name == alias) return type;
  }
  return find_by_name(name).transform([](DataType type) { return type.base; });
}

// The smallest float that holds it.
DType inexact_of(const Site& /*site*/, DType type) {
  return result_type(std::array{tensor_operand(type), tensor_operand(kFloat16)}, Promotion::kNumPy)
      .value_or(type);
}

// NumPy's "same_kind", in which unsigned integers are a kind below the signed ones.
bool can_store(DType result, DType into) {
  if (is_unsigned(into) && is_integer(result)) return is_unsigned(result);
  return tensor_operand(result).category <= tensor_operand(into).category;
}

const arrays::Traits kTraits = {
    .library = &arrays::kNumPy,
    .type = "ndarray",
    .methods = "numpy._array",
    .promotion = Promotion::kNumPy,
    .default_float = [](const Site&) { return kFloat64; },
    .inexact_of = inexact_of,
    .sum_of =
        [](DType type) { return is_inexact(type)    ? type
                                : is_unsigned(type) ? kUInt64
                                                    : kInt64; },
    .bools_as_numbers = kInt8,
    .can_store = can_store,
    .dtype_named = dtype_named,
    .synonyms = {"unsqueeze", "expand_dims", "cat",   "concatenate", "permute", "transpose", "to",
                 "astype",    "tensor",      "array", "clamp",       "clip",    "clone",     "copy",
                 "numel",     "size",        "dim",   "ndim",        "float",   "float64",   "int",
                 "int64",     "product",     "prod",  "Inf",         "inf",     "NaN",       "nan"},
};

const arrays::ArrayRules kRules(kTraits);

}  // namespace
}  // namespace tensorspec::check::numpy

const tensorspec::check::Library tensorspec::check::arrays::kNumPy = {
    .module = "numpy",
    .rules = numpy::kRules,
    .claim_to_inputs = 1,
    .dialect = explain::Library::kNumPy,
    .help_for_size_as_dtype = "A shape is one argument, in brackets of its own: np.zeros((2, 3)).",
};
