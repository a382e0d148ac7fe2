#include "check/functions.h"

#include <algorithm>

#include "base/text.h"
#include "check/ops/ops.h"

namespace tensorspec::check {
namespace {

using namespace takes;  // NOLINT(google-build-using-namespace)

constexpr Words kReduction = {"input_tensor", "axis?", "keepdims?"};
constexpr Words kPooling = {"input", "ksize", "strides", "padding", "data_format?"};

// clang-format off
const Function kFunctions[] = {  // NOLINT(modernize-avoid-c-arrays)
    // modules             name                  parameters                                          takes       rule                operator
    {{"tf"},               "constant",           {"value", "dtype?", "shape?"},                      kAny,       ops::constant},
    {{"tf"},               "convert_to_tensor",  {"value", "dtype?"},                                kAny,       ops::constant},
    {{"tf"},               "Variable",           {"initial_value", "trainable?", "validate_shape?", "caching_device?", "name?", "variable_def!", "dtype?"}, kAny, ops::variable},
    {{"tf"},               "zeros",              {"shape", "dtype?"},                                kAny,       ops::filled},
    {{"tf"},               "ones",               {"shape", "dtype?"},                                kAny,       ops::filled},
    {{"tf"},               "fill",               {"dims", "value"},                                  kAny,       ops::fill},
    {{"tf"},               "zeros_like",         {"input", "dtype?"},                                kAny,       ops::filled_like},
    {{"tf"},               "ones_like",          {"input", "dtype?"},                                kAny,       ops::filled_like},
    {{"tf"},               "range",              {"start", "limit?", "delta?", "dtype?"},            kReals,     ops::range},
    {{"tf", "linalg"},     "eye",                {"num_rows", "num_columns?", "batch_shape?", "dtype?"}, kAny,      ops::eye},
    {{"random"},           "normal",             {"shape", "mean?", "stddev?", "dtype?", "seed?"},   kFloats,    ops::random},
    {{"random"},           "truncated_normal",   {"shape", "mean?", "stddev?", "dtype?", "seed?"},   kFloats,    ops::random},
    {{"random"},           "uniform",            {"shape", "minval?", "maxval?", "dtype?", "seed?"}, kWideReals, ops::random},
    {{"tf"},               "shape",              {"input", "out_type?"},                             kAny,       ops::shape},

    {{"tf"},               "cast",               {"x", "dtype"},                                     kAny,       ops::cast},
    {{"tf"},               "bitcast",            {"input", "type"},                                  kNumbers,   ops::bitcast},
    {{"tf"},               "identity",           {"input"},                                          kAny,       ops::identity},
    {{"tf"},               "stop_gradient",      {"input"},                                          kAny,       ops::identity},
    {{"tf", "math"},       "abs",                {"x"},                                              kSigned,    ops::absolute},
    {{"tf", "math"},       "negative",           {"x"},                                              kSigned,    ops::negative},
    {{"tf", "math"},       "sign",               {"x"},                                              kSigned,    ops::unary},
    {{"tf", "math"},       "square",             {"x"},                                              kNumbers,   ops::unary},
    {{"tf", "math"},       "sqrt",               {"x"},                                              kInexact,   ops::unary},
    {{"math"},             "rsqrt",              {"x"},                                              kInexact,   ops::unary},
    {{"tf", "math"},       "exp",                {"x"},                                              kInexact,   ops::unary},
    {{"math"},             "log",                {"x"},                                              kInexact,   ops::unary},
    {{"tf", "math"},       "sin",                {"x"},                                              kInexact,   ops::unary},
    {{"tf", "math"},       "cos",                {"x"},                                              kInexact,   ops::unary},
    {{"tf", "math", "nn"}, "tanh",               {"x"},                                              kInexact,   ops::unary},
    {{"tf", "math", "nn"}, "sigmoid",            {"x"},                                              kInexact,   ops::unary},
    {{"nn"},               "relu",               {"features"},                                       kReals,     ops::unary},
    {{"nn"},               "gelu",               {"features", "approximate?"},                       kFloats,    ops::unary},
    {{"tf", "math"},       "logical_not",        {"x"},                                              kBools,     ops::unary},
    {{"bitwise"},          "invert",             {"x"},                                              kBits,      ops::unary,         "~"},

    {{"tf", "math"},       "add",                {"x", "y"},                                         kAddable,   ops::arithmetic,    "+"},
    {{"tf", "math"},       "subtract",           {"x", "y"},                                         kNumbers,   ops::arithmetic,    "-"},
    {{"tf", "math"},       "multiply",           {"x", "y"},                                         kNumbers,   ops::arithmetic,    "*"},
    {{"tf", "math"},       "divide",             {"x", "y"},                                         kNumbers,   ops::divide,        "/"},
    {{"math"},             "floordiv",           {"x", "y"},                                         kNumbers,   ops::arithmetic,    "//"},
    {{"math"},             "floormod",           {"x", "y"},                                         kReals,     ops::arithmetic,    "%"},
    {{"tf", "math"},       "pow",                {"x", "y"},                                         kSigned,    ops::arithmetic,    "**"},
    {{"tf", "math"},       "maximum",            {"x", "y"},                                         kReals,     ops::arithmetic},
    {{"tf", "math"},       "minimum",            {"x", "y"},                                         kReals,     ops::arithmetic},
    {{"math"},             "squared_difference", {"x", "y"},                                         kWide,      ops::arithmetic},
    {{"tf", "math"},       "equal",              {"x", "y"},                                         kAny,       ops::comparison,    "=="},
    {{"tf", "math"},       "not_equal",          {"x", "y"},                                         kAny,       ops::comparison,    "!="},
    {{"tf", "math"},       "less",               {"x", "y"},                                         kReals,     ops::comparison,    "<"},
    {{"tf", "math"},       "less_equal",         {"x", "y"},                                         kReals,     ops::comparison,    "<="},
    {{"tf", "math"},       "greater",            {"x", "y"},                                         kReals,     ops::comparison,    ">"},
    {{"tf", "math"},       "greater_equal",      {"x", "y"},                                         kReals,     ops::comparison,    ">="},
    {{"tf", "math"},       "logical_and",        {"x", "y"},                                         kBools,     ops::comparison},
    {{"tf", "math"},       "logical_or",         {"x", "y"},                                         kBools,     ops::comparison},
    {{"bitwise"},          "bitwise_and",        {"x", "y"},                                         kBits,      ops::arithmetic,    "&"},
    {{"bitwise"},          "bitwise_or",         {"x", "y"},                                         kBits,      ops::arithmetic,    "|"},
    {{"bitwise"},          "bitwise_xor",        {"x", "y"},                                         kBits,      ops::arithmetic,    "^"},
    {{"tf"},               "where",              {"condition", "x?", "y?"},                          kAny,       ops::where},
    {{"tf"},               "clip_by_value",      {"t", "clip_value_min", "clip_value_max"},          kReals,     ops::clip},

    {{"nn", "math"},       "softmax",            {"logits", "axis?"},                                kFloats,    ops::softmax},
    {{"nn", "math"},       "log_softmax",        {"logits", "axis?"},                                kFloats,    ops::softmax},
    {{"tf", "math"},       "reduce_sum",         kReduction,                                         kNumbers,   ops::reduce},
    {{"tf", "math"},       "reduce_mean",        kReduction,                                         kNumbers,   ops::reduce},
    {{"tf", "math"},       "reduce_prod",        kReduction,                                         kNumbers,   ops::reduce},
    {{"tf", "math"},       "reduce_max",         kReduction,                                         kReals,     ops::reduce},
    {{"tf", "math"},       "reduce_min",         kReduction,                                         kReals,     ops::reduce},
    {{"tf", "math"},       "reduce_any",         kReduction,                                         kBools,     ops::reduce},
    {{"tf", "math"},       "reduce_all",         kReduction,                                         kBools,     ops::reduce},
    {{"tf", "math"},       "reduce_logsumexp",   kReduction,                                         kFloats,    ops::reduce},
    {{"tf", "math"},       "argmax",             {"input", "axis?", "output_type?"},                 kOrdered,   ops::arg_extreme},
    {{"tf", "math"},       "argmin",             {"input", "axis?", "output_type?"},                 kOrdered,   ops::arg_extreme},
    {{"tf", "math"},       "cumsum",             {"x", "axis?", "exclusive?", "reverse?"},           kNumbers,   ops::cumsum},

    {{"tf", "linalg"},     "matmul",             {"a", "b", "transpose_a?", "transpose_b?", "adjoint_a?", "adjoint_b?", "a_is_sparse?", "b_is_sparse?", "output_type!"}, kNumbers, ops::matmul, "@"},
    {{"tf", "linalg"},     "einsum",             {"equation", "inputs*", "optimize?"},               kAny,       ops::einsum},

    {{"tf"},               "reshape",            {"tensor", "shape"},                                kAny,       ops::reshape},
    {{"tf"},               "transpose",          {"a", "perm?", "conjugate?"},                       kAny,       ops::transpose},
    {{"tf"},               "expand_dims",        {"input", "axis"},                                  kAny,       ops::expand_dims},
    {{"tf"},               "squeeze",            {"input", "axis?"},                                 kAny,       ops::squeeze},
    {{"tf"},               "broadcast_to",       {"input", "shape"},                                 kAny,       ops::broadcast_to},
    {{"tf"},               "tile",               {"input", "multiples"},                             kAny,       ops::tile},
    {{"tf"},               "pad",                {"tensor", "paddings", "mode?", "constant_values?"}, kAny,       ops::pad},
    {{"tf"},               "concat",             {"values", "axis"},                                 kAny,       ops::concat},
    {{"tf"},               "stack",              {"values", "axis?"},                                kAny,       ops::stack},
    {{"tf"},               "unstack",            {"value", "num?", "axis?"},                         kAny,       ops::unstack},
    {{"tf"},               "split",              {"value", "num_or_size_splits", "axis?", "num?"},   kAny,       ops::split},
    {{"tf"},               "gather",             {"params", "indices", "validate_indices?", "axis?", "batch_dims?"}, kAny, ops::gather},
    {{"tf"},               "one_hot",            {"indices", "depth", "on_value?", "off_value?", "axis?", "dtype?"}, kAny, ops::one_hot},

    {{"nn"},               "conv2d",             {"input", "filters", "strides", "padding", "data_format?", "dilations?"}, kWideReals, ops::conv2d},
    {{"nn"},               "max_pool2d",         kPooling,                                           kReals,     ops::pool2d},
    {{"nn"},               "avg_pool2d",         kPooling,                                           kFloats,    ops::pool2d},
    {{"nn"},               "bias_add",           {"value", "bias", "data_format?"},                  kNumbers,   ops::bias_add},
    {{"nn"},               "softmax_cross_entropy_with_logits", {"labels", "logits", "axis?"},                      kFloats,   ops::cross_entropy},
    {{"nn"},               "sparse_softmax_cross_entropy_with_logits", {"labels", "logits"},                               kFloats,    ops::sparse_cross_entropy},

    {{},                   "len",                {"object"},                                         kAny,       ops::length},
    {{},                   "list",               {"iterable"},                                       kAny,       ops::as_list},
    {{},                   "tuple",              {"iterable"},                                       kAny,       ops::as_list},
    {{},                   "int",                {"x"},                                              kAny,       ops::as_number},
    {{},                   "float",              {"x"},                                              kAny,       ops::as_number},
    {{},                   "print",              {"objects*", "sep?", "end?"},                       kAny,       ops::print},
};
// clang-format on

}  // namespace

std::span<const Function> all_functions() { return kFunctions; }

std::string Function::path_in(std::string_view module) const {
  return cat(module == "tf" ? "" : "tf.", module, ".", name);
}

std::string Function::path() const { return is_builtin() ? name : path_in(*modules.begin()); }

const Function* find_function(std::string_view module, std::string_view name) {
  for (const Function& function : kFunctions) {
    if (name[0] != function.name[0] || name != function.name) continue;
    if (module.empty() ? function.is_builtin() : is_one_of(module, function.modules))
      return &function;
  }
  return nullptr;
}

const Function& function_of(std::string_view symbol) {
  return *std::ranges::find_if(kFunctions, [&](const Function& f) {
    return symbol[0] == f.symbol[0] && symbol == f.symbol;
  });
}

Result<Value> call(const Site& site, const Operand& callee, std::span<const Operand> arguments) {
  const auto* callable = callee.value.as<Callable>();
  if (callable == nullptr)
    return fail(ErrorCode::kInvalidArgument,
                cat(backticked(callee.span), " is ", describe(callee.value), ", not a function."));
  const Function& function = *callable->function;
  if (callable->self == nullptr || !arguments.empty())
    return function.rule(TRY(Call::bind(site, function, arguments)));
  const std::array self = {Operand{*callable->self, callee.span}};
  return function.rule(TRY(Call::bind(site, function, self)));
}

}  // namespace tensorspec::check
