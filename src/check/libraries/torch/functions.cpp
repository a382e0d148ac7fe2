// The common functions of PyTorch. The rest is Python that builds on them.

#include "check/libraries/arrays/library.h"
#include "check/libraries/arrays/rules.h"
#include "check/rules/rearrange.h"

namespace tensorspec::check::torch {
namespace {

using namespace takes;   // NOLINT(google-build-using-namespace)
using namespace arrays;  // NOLINT(google-build-using-namespace)

constexpr Words kTop = {"torch"};
constexpr Words kMethod = {"torch.Tensor"};
constexpr Words kBoth = {"torch", "torch.nn.functional"};
constexpr Words kFunctional = {"torch.nn.functional"};

constexpr Words kOne = {"input"};
constexpr Words kTwo = {"input", "other"};
constexpr Words kScaled = {"input", "other", "alpha?"};
constexpr Words kSum = {"input", "dim?", "keepdim?", "*", "dtype?"};
constexpr Words kReduction = {"input", "dim?", "keepdim?"};

// clang-format off
const Function kFunctions[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules, names, parameters, dtypes, rule, and the operator that it stands for.
    {kTop,    {"zeros", "ones", "empty"},                                {"size*", "dtype?"},                        kAny,     filled},
    {kTop,    {"rand", "randn"},                                         {"size*", "dtype?"},                        kInexact, filled},
    {kTop,    {"tensor", "as_tensor"},                                   {"data", "*", "dtype?"},                    kAny,     array},
    {kTop,    {"asarray"},                                               {"obj", "*", "dtype?"},                     kAny,     array},
    {kTop,    {"from_numpy"},                                            {"ndarray"},                                kAny,     array},
    {kTop,    {"arange"},                                                {"start?", "end?", "step?", "*", "dtype?"}, kAny,     arange},
    {kTop,    {"clone", "detach"},                                       {"input", "*", "memory_format?"},           kAny,     copy},
    {kMethod, {"cpu", "cuda", "numpy", "pin_memory"},                    {"input", "option?", "force?"},             kAny,     copy},
    {kMethod, {"requires_grad_"},                                        {"input", "requires_grad?"},                kAny,     require_gradient},
    {kMethod, {"contiguous"},                                            {"input", "memory_format?"},                kAny,     contiguous},
    {kMethod, {"float", "double", "half", "bfloat16", "cfloat", "long"}, kOne,                                       kAny,     cast_by_name},
    {kMethod, {"int", "short", "char", "byte", "bool"},                  kOne,                                       kAny,     cast_by_name},
    {kMethod, {"to", "type_as"},                                         {"**"},                                     kAny,     cast_to_any},
    {kTop,    {"numel"},                                                 kOne,                                       kAny,     count},
    {kMethod, {"size"},                                                  {"input", "dim?"},                          kAny,     size},

    {kBoth,       {"sigmoid", "tanh"},                                        kOne,                                     kAny,     unary_inexact},
    {kTop,        {"sin", "cos", "tan", "asin", "acos", "atan", "sinh"},      kOne,                                     kAny,     unary_inexact},
    {kTop,        {"cosh", "asinh", "acosh", "atanh", "sinc", "exp", "exp2"}, kOne,                                     kAny,     unary_inexact},
    {kTop,        {"expm1", "log", "log2", "log10", "log1p", "sqrt"},         kOne,                                     kAny,     unary_inexact},
    {kTop,        {"rsqrt", "reciprocal"},                                    kOne,                                     kAny,     unary_inexact},
    {kTop,        {"erf", "erfc", "erfinv", "lgamma", "digamma", "deg2rad"},  kOne,                                     kOrdered, unary_inexact},
    {kTop,        {"rad2deg"},                                                kOne,                                     kOrdered, unary_inexact},
    {kTop,        {"sigmoid_", "tanh_"},                                      kOne,                                     kInexact, unary},
    {kTop,        {"relu"},                                                   kOne,                                     kReals,   unary},
    {kBoth,       {"relu_"},                                                  kOne,                                     kReals,   unary},
    {kFunctional, {"relu", "relu6"},                                          {"input", "inplace?"},                    kReals,   unary},
    {kFunctional, {"mish", "selu", "hardswish", "hardsigmoid"},               {"input", "inplace?"},                    kFloats,  unary},
    {kFunctional, {"logsigmoid", "softsign", "tanhshrink"},                   kOne,                                     kFloats,  unary},
    {kFunctional, {"silu"},                                                   {"input", "inplace?"},                    kInexact, unary},
    {kFunctional, {"gelu"},                                                   {"input", "*", "approximate?"},           kFloats,  unary},
    {kFunctional, {"leaky_relu"},                                             {"input", "negative_slope?", "inplace?"}, kFloats,  unary},
    {kFunctional, {"leaky_relu_"},                                            {"input", "negative_slope?"},             kFloats,  unary},
    {kFunctional, {"elu", "celu"},                                            {"input", "alpha?", "inplace?"},          kFloats,  unary},
    {kFunctional, {"softplus"},                                               {"input", "beta?", "threshold?"},         kFloats,  unary},
    {kFunctional, {"hardtanh"},                                               {"input", "min_val?", "max_val?", "inplace?"}, kReals, unary},
    {kFunctional, {"hardshrink", "softshrink"},                               {"input", "lambd?"},                      kFloats,  unary},
    {kTop,        {"neg", "negative"},                                        kOne,                                     kNumbers, unary, "-"},
    {kTop,        {"positive"},                                               kOne,                                     kNumbers, unary, "+"},
    {kTop,        {"bitwise_not"},                                            kOne,                                     kBits,    unary, "~"},
    {kTop,        {"floor", "ceil", "trunc"},                                 kOne,                                     kReals,   unary},
    {kTop,        {"round"},                                                  {"input", "*", "decimals?"},              kReals,   unary},
    {kTop,        {"frac"},                                                   kOne,                                     kFloats,  unary},
    {kTop,        {"sign"},                                                   kOne,                                     kOrdered, unary},
    {kTop,        {"sgn", "conj"},                                            kOne,                                     kAny,     unary},
    {kTop,        {"square"},                                                 kOne,                                     kAny,     unary_numeric},
    {kTop,        {"nan_to_num"},                                             {"input", "nan?", "posinf?", "neginf?"},  kAny,     unary},
    {kTop,        {"abs", "absolute"},                                        kOne,                                     kNumbers, unary_real},
    {kTop,        {"real", "imag", "angle"},                                  kOne,                                     kAny,     unary_real},
    {kTop,        {"isnan", "isinf", "isfinite", "logical_not", "signbit"},   kOne,                                     kAny,     unary_test},

    {kTop, {"add"},                                              kScaled,                                   kAny,      binary,     "+"},
    {kTop, {"sub", "subtract"},                                  kScaled,                                   kAny,      subtract,   "-"},
    {kTop, {"mul", "multiply"},                                  kTwo,                                      kAny,      binary,     "*"},
    {kTop, {"div", "divide", "true_divide"},                     {"input", "other", "*", "rounding_mode?"}, kAny,      divide,     "/"},
    {kTop, {"floor_divide"},                                     kTwo,                                      kReals,    binary,     "//"},
    {kTop, {"remainder"},                                        kTwo,                                      kReals,    binary,     "%"},
    {kTop, {"fmod"},                                             kTwo,                                      kReals,    binary},
    {kTop, {"pow"},                                              {"input", "exponent"},                     kAny,      binary,     "**"},
    {kTop, {"maximum", "minimum", "fmax", "fmin"},               kTwo,                                      kOrdered,  binary},
    {kTop, {"atan2", "hypot", "logaddexp", "xlogy", "copysign"}, kTwo,                                      kOrdered,  binary_inexact},
    {kTop, {"bitwise_and"},                                      kTwo,                                      kBits,     binary,     "&"},
    {kTop, {"bitwise_or"},                                       kTwo,                                      kBits,     binary,     "|"},
    {kTop, {"bitwise_xor"},                                      kTwo,                                      kBits,     binary,     "^"},
    {kTop, {"bitwise_left_shift"},                               kTwo,                                      kIntegers, binary,     "<<"},
    {kTop, {"bitwise_right_shift"},                              kTwo,                                      kIntegers, binary,     ">>"},
    {kTop, {"eq"},                                               kTwo,                                      kAny,      comparison, "=="},
    {kTop, {"ne", "not_equal"},                                  kTwo,                                      kAny,      comparison, "!="},
    {kTop, {"lt", "less"},                                       kTwo,                                      kOrdered,  comparison, "<"},
    {kTop, {"le", "less_equal"},                                 kTwo,                                      kOrdered,  comparison, "<="},
    {kTop, {"gt", "greater"},                                    kTwo,                                      kOrdered,  comparison, ">"},
    {kTop, {"ge", "greater_equal"},                              kTwo,                                      kOrdered,  comparison, ">="},
    {kTop, {"logical_and", "logical_or", "logical_xor"},         kTwo,                                      kAny,      comparison},
    {kTop, {"isclose"},                                          {"input", "other", "rtol?", "atol?", "equal_nan?"}, kAny, comparison},

    {kTop, {"sum", "nansum", "prod"}, kSum,       kAny,     sum},
    {kTop, {"mean", "nanmean"},       kSum,       kInexact, mean},
    {kTop, {"var", "std"},            {"input", "dim?", "unbiased?", "keepdim?", "*", "correction?"}, kInexact, spread},
    {kTop, {"amax", "amin"},          kReduction, kOrdered, extreme},
    {kTop, {"argmax", "argmin"},      kReduction, kReals,   arg_extreme},
    {kTop, {"any", "all"},            kReduction, kAny,     truth},

    {kTop,    {"reshape"},                      {"input", "shape*"},                    kAny, reshape<OpenSize::kMinusOne>},
    {kMethod, {"view"},                         {"input", "shape*", "dtype?", "size!"}, kAny, view},
    {kTop,    {"permute"},                      {"input", "dims*"},                     kAny, permute},
    {kTop,    {"transpose", "swapdims"},        {"input", "dim0", "dim1"},              kAny, swap_axes},
    {kTop,    {"swapaxes"},                     {"input", "axis0", "axis1"},            kAny, swap_axes},
    {kTop,    {"squeeze"},                      {"input", "dim*"},                      kAny, squeeze<Squeezes::kThoseOfSizeOne>},
    {kTop,    {"unsqueeze"},                    {"input", "dim"},                       kAny, unsqueeze},
    {kTop,    {"broadcast_to"},                 {"input", "size"},                      kAny, broadcast_to<MinusOne::kKeepsTheSize>},
    {kMethod, {"expand"},                       {"input", "size*"},                     kAny, broadcast_to<MinusOne::kKeepsTheSize>},
    {kTop,    {"cat", "concat", "concatenate"}, {"tensors", "dim?"},                    kAny, concat},
    {kTop,    {"stack"},                        {"tensors", "dim?"},                    kAny, stack},

    {kTop, {"matmul"},    kTwo,                      kAny, matmul, "@"},
    {kTop, {"mm", "bmm"}, {"input", "mat2", "out_dtype!"}, kAny, matmul},
    {kTop, {"einsum"},    {"equation", "operands*"}, kAny, einsum},
};
// clang-format on

const Registration kRegistration(kFunctions, &kTorch);

}  // namespace
}  // namespace tensorspec::check::torch
