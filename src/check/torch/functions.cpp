#include "check/arrays/rules.h"
#include "check/torch/library.h"

namespace tensorspec::check::torch {
namespace {

using namespace takes;   // NOLINT(google-build-using-namespace)
using namespace arrays;  // NOLINT(google-build-using-namespace)

constexpr Words kTorch = {"torch"};
constexpr Words kMethod = {"torch.Tensor"};
constexpr Words kBoth = {"torch", "torch.nn.functional"};
constexpr Words kFunctional = {"torch.nn.functional"};

constexpr Words kOne = {"input"};
constexpr Words kTwo = {"input", "other"};
constexpr Words kScaled = {"input", "other", "alpha?"};
constexpr Words kSum = {"input", "dim?", "keepdim?", "dtype?"};
constexpr Words kReduction = {"input", "dim?", "keepdim?"};

// clang-format off
const Function kFunctions[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules, names, parameters, dtypes, rule, and the operator that it stands for.
    {kTorch,  {"zeros", "ones", "empty"},                                {"size*", "dtype?"},                   kAny,     filled},
    {kTorch,  {"rand", "randn"},                                         {"size*", "dtype?"},                   kInexact, filled},
    {kTorch,  {"tensor", "as_tensor", "asarray", "from_numpy"},          {"data", "dtype?"},                    kAny,     array},
    {kTorch,  {"arange"},                                                {"start?", "end?", "step?", "dtype?"}, kAny,     arange},
    {kTorch,  {"clone", "detach"},                                       {"input", "memory_format?"},           kAny,     copy},
    {kMethod, {"cpu", "cuda", "numpy", "pin_memory", "requires_grad_"},  {"input", "option?", "force?"},        kAny,     copy},
    {kMethod, {"contiguous"},                                            {"input", "memory_format?"},           kAny,     contiguous},
    {kMethod, {"float", "double", "half", "bfloat16", "cfloat", "long"}, kOne,                                  kAny,     cast_by_name},
    {kMethod, {"int", "short", "char", "byte", "bool"},                  kOne,                                  kAny,     cast_by_name},
    {kMethod, {"to", "type_as"},                                         {"**"},                                kAny,     cast_to_any},
    {kTorch,  {"numel"},                                                 kOne,                                  kAny,     count},
    {kMethod, {"size"},                                                  {"input", "dim?"},                     kAny,     size},

    {kBoth,       {"sigmoid", "tanh"},                                        kOne,                                     kAny,     unary_inexact},
    {kTorch,      {"sin", "cos", "tan", "asin", "acos", "atan", "sinh"},      kOne,                                     kAny,     unary_inexact},
    {kTorch,      {"cosh", "asinh", "acosh", "atanh", "sinc", "exp", "exp2"}, kOne,                                     kAny,     unary_inexact},
    {kTorch,      {"expm1", "log", "log2", "log10", "log1p", "sqrt"},         kOne,                                     kAny,     unary_inexact},
    {kTorch,      {"rsqrt", "reciprocal"},                                    kOne,                                     kAny,     unary_inexact},
    {kTorch,      {"erf", "erfc", "erfinv", "lgamma", "digamma", "deg2rad"},  kOne,                                     kOrdered, unary_inexact},
    {kTorch,      {"rad2deg"},                                                kOne,                                     kOrdered, unary_inexact},
    {kTorch,      {"sigmoid_", "tanh_"},                                      kOne,                                     kInexact, unary},
    {kBoth,       {"relu", "relu_"},                                          {"input", "inplace?"},                    kReals,   unary},
    {kFunctional, {"relu6"},                                                  {"input", "inplace?"},                    kReals,   unary},
    {kFunctional, {"mish", "selu", "hardswish", "hardsigmoid"},               {"input", "inplace?"},                    kFloats,  unary},
    {kFunctional, {"logsigmoid", "softsign", "tanhshrink"},                   {"input", "inplace?"},                    kFloats,  unary},
    {kFunctional, {"silu"},                                                   {"input", "inplace?"},                    kInexact, unary},
    {kFunctional, {"gelu"},                                                   {"input", "approximate?"},                kFloats,  unary},
    {kFunctional, {"leaky_relu", "leaky_relu_"},                              {"input", "negative_slope?", "inplace?"}, kFloats,  unary},
    {kFunctional, {"elu", "celu"},                                            {"input", "alpha?", "inplace?"},          kFloats,  unary},
    {kFunctional, {"softplus"},                                               {"input", "beta?", "threshold?"},         kFloats,  unary},
    {kFunctional, {"hardtanh"},                                               {"input", "min_val?", "max_val?", "inplace?"}, kReals, unary},
    {kFunctional, {"hardshrink", "softshrink"},                               {"input", "lambd?"},                      kFloats,  unary},
    {kTorch,      {"neg", "negative"},                                        kOne,                                     kNumbers, unary, "-"},
    {kTorch,      {"positive"},                                               kOne,                                     kNumbers, unary, "+"},
    {kTorch,      {"bitwise_not"},                                            kOne,                                     kBits,    unary, "~"},
    {kTorch,      {"floor", "ceil", "trunc"},                                 kOne,                                     kReals,   unary},
    {kTorch,      {"round"},                                                  {"input", "decimals?"},                   kReals,   unary},
    {kTorch,      {"frac"},                                                   kOne,                                     kFloats,  unary},
    {kTorch,      {"sign"},                                                   kOne,                                     kOrdered, unary},
    {kTorch,      {"sgn", "conj"},                                            kOne,                                     kAny,     unary},
    {kTorch,      {"square"},                                                 kOne,                                     kAny,     unary_numeric},
    {kTorch,      {"nan_to_num"},                                             {"input", "nan?", "posinf?", "neginf?"},  kAny,     unary},
    {kTorch,      {"abs", "absolute"},                                        kOne,                                     kNumbers, unary_real},
    {kTorch,      {"real", "imag", "angle"},                                  kOne,                                     kAny,     unary_real},
    {kTorch,      {"isnan", "isinf", "isfinite", "logical_not", "signbit"},   kOne,                                     kAny,     unary_test},

    {kTorch, {"add"},                                              kScaled,                              kAny,      binary,     "+"},
    {kTorch, {"sub", "subtract"},                                  kScaled,                              kAny,      subtract,   "-"},
    {kTorch, {"mul", "multiply"},                                  kTwo,                                 kAny,      binary,     "*"},
    {kTorch, {"div", "divide", "true_divide"},                     {"input", "other", "rounding_mode?"}, kAny,      divide,     "/"},
    {kTorch, {"floor_divide"},                                     kTwo,                                 kReals,    binary,     "//"},
    {kTorch, {"remainder"},                                        kTwo,                                 kReals,    binary,     "%"},
    {kTorch, {"fmod"},                                             kTwo,                                 kReals,    binary},
    {kTorch, {"pow"},                                              {"input", "exponent"},                kAny,      binary,     "**"},
    {kTorch, {"maximum", "minimum", "fmax", "fmin"},               kTwo,                                 kOrdered,  binary},
    {kTorch, {"atan2", "hypot", "logaddexp", "xlogy", "copysign"}, kTwo,                                 kOrdered,  binary_inexact},
    {kTorch, {"bitwise_and"},                                      kTwo,                                 kBits,     binary,     "&"},
    {kTorch, {"bitwise_or"},                                       kTwo,                                 kBits,     binary,     "|"},
    {kTorch, {"bitwise_xor"},                                      kTwo,                                 kBits,     binary,     "^"},
    {kTorch, {"bitwise_left_shift"},                               kTwo,                                 kIntegers, binary,     "<<"},
    {kTorch, {"bitwise_right_shift"},                              kTwo,                                 kIntegers, binary,     ">>"},
    {kTorch, {"eq"},                                               kTwo,                                 kAny,      comparison, "=="},
    {kTorch, {"ne", "not_equal"},                                  kTwo,                                 kAny,      comparison, "!="},
    {kTorch, {"lt", "less"},                                       kTwo,                                 kOrdered,  comparison, "<"},
    {kTorch, {"le", "less_equal"},                                 kTwo,                                 kOrdered,  comparison, "<="},
    {kTorch, {"gt", "greater"},                                    kTwo,                                 kOrdered,  comparison, ">"},
    {kTorch, {"ge", "greater_equal"},                              kTwo,                                 kOrdered,  comparison, ">="},
    {kTorch, {"logical_and", "logical_or", "logical_xor"},         kTwo,                                 kAny,      comparison},
    {kTorch, {"isclose"},                                          {"input", "other", "rtol?", "atol?", "equal_nan?"}, kAny, comparison},

    {kTorch, {"sum", "nansum", "prod"}, kSum,       kAny,     sum},
    {kTorch, {"mean", "nanmean"},       kSum,       kInexact, mean},
    {kTorch, {"var", "std"},            {"input", "dim?", "unbiased?", "keepdim?", "correction?"}, kInexact, spread},
    {kTorch, {"amax", "amin"},          kReduction, kOrdered, extreme},
    {kTorch, {"argmax", "argmin"},      kReduction, kReals,   arg_extreme},
    {kTorch, {"any", "all"},            kReduction, kAny,     truth},

    {kTorch,  {"reshape"},                           {"input", "shape*"},                    kAny, reshape},
    {kMethod, {"view"},                              {"input", "shape*", "dtype?", "size!"}, kAny, view},
    {kTorch,  {"permute"},                           {"input", "dims*"},                     kAny, permute},
    {kTorch,  {"transpose", "swapdims", "swapaxes"}, {"input", "dim0", "dim1"},              kAny, swap_axes},
    {kTorch,  {"squeeze"},                           {"input", "dim*"},                      kAny, squeeze},
    {kTorch,  {"unsqueeze"},                         {"input", "dim"},                       kAny, unsqueeze},
    {kTorch,  {"broadcast_to"},                      {"input", "size"},                      kAny, expand},
    {kMethod, {"expand"},                            {"input", "size*"},                     kAny, expand},
    {kTorch,  {"cat", "concat", "concatenate"},      {"tensors", "dim?"},                    kAny, concat},
    {kTorch,  {"stack"},                             {"tensors", "dim?"},                    kAny, stack},

    {kTorch, {"matmul"},    kTwo,                      kAny, matmul, "@"},
    {kTorch, {"mm", "bmm"}, {"input", "mat2"},         kAny, matmul},
    {kTorch, {"einsum"},    {"equation", "operands*"}, kAny, einsum},
};
// clang-format on

}  // namespace

std::span<const Function> functions() { return kFunctions; }

}  // namespace tensorspec::check::torch
