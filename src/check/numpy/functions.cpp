#include "check/arrays/rules.h"
#include "check/numpy/library.h"

namespace tensorspec::check::numpy {
namespace {

using namespace takes;   // NOLINT(google-build-using-namespace)
using namespace arrays;  // NOLINT(google-build-using-namespace)

constexpr Words kNumPy = {"numpy"};
constexpr Words kMethod = {"numpy.ndarray"};

constexpr Words kOne = {"x", "out!"};
constexpr Words kTwo = {"x1", "x2", "out!"};
constexpr Words kSum = {"a", "axis?", "dtype?", "out!", "keepdims?"};
constexpr Words kReduction = {"a", "axis?", "out!", "keepdims?"};

// clang-format off
const Function kFunctions[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules, names, parameters, dtypes, rule, and the operator that it stands for.
    {kNumPy, {"zeros", "ones", "empty"},                              {"shape", "dtype?", "order?"},          kAny, filled},
    {kNumPy, {"array", "asarray", "asanyarray", "ascontiguousarray"}, {"object", "dtype?", "order?"},         kAny, array},
    {kNumPy, {"arange"},                                              {"start?", "stop?", "step?", "dtype?"}, kAny, arange},
    {kNumPy, {"astype"},                                              {"x", "dtype", "order?", "casting?"},   kAny, cast},
    {kNumPy, {"copy"},                                                {"a", "order?"},                        kAny, copy},

    {kNumPy, {"sin", "cos", "tan", "arcsin", "arccos", "arctan"},        kOne,                                         kAny,     unary_inexact},
    {kNumPy, {"sinh", "cosh", "tanh", "arcsinh", "arctanh", "exp"},      kOne,                                         kAny,     unary_inexact},
    {kNumPy, {"exp2", "expm1", "log", "log2", "log10", "log1p", "sqrt"}, kOne,                                         kAny,     unary_inexact},
    {kNumPy, {"rint"},                                                   kOne,                                         kAny,     unary_inexact},
    {kNumPy, {"fabs", "cbrt", "deg2rad", "rad2deg", "radians"},          kOne,                                         kOrdered, unary_inexact},
    {kNumPy, {"degrees"},                                                kOne,                                         kOrdered, unary_inexact},
    {kNumPy, {"negative"},                                               kOne,                                         kNumbers, unary, "-"},
    {kNumPy, {"positive"},                                               kOne,                                         kNumbers, unary, "+"},
    {kNumPy, {"invert", "bitwise_not"},                                  kOne,                                         kBits,    unary, "~"},
    {kNumPy, {"sign"},                                                   kOne,                                         kNumbers, unary},
    {kNumPy, {"floor", "ceil", "trunc"},                                 kOne,                                         kOrdered, unary},
    {kNumPy, {"nan_to_num"},                                             {"x", "copy?", "nan?", "posinf?", "neginf?"}, kAny,     unary},
    {kNumPy, {"square", "reciprocal", "conj", "conjugate"},              kOne,                                         kAny,     unary_numeric},
    {kNumPy, {"abs", "absolute", "real", "imag"},                        kOne,                                         kAny,     unary_real},
    {kNumPy, {"isnan", "isinf", "isfinite", "logical_not"},              kOne,                                         kAny,     unary_test},

    {kNumPy, {"add"},                                      kTwo,                                       kAny,     binary,         "+"},
    {kNumPy, {"subtract"},                                 kTwo,                                       kNumbers, binary,         "-"},
    {kNumPy, {"multiply"},                                 kTwo,                                       kAny,     binary,         "*"},
    {kNumPy, {"divide", "true_divide"},                    kTwo,                                       kAny,     divide,         "/"},
    {kNumPy, {"floor_divide"},                             kTwo,                                       kOrdered, binary_numeric, "//"},
    {kNumPy, {"mod", "remainder"},                         kTwo,                                       kOrdered, binary_numeric, "%"},
    {kNumPy, {"power", "pow"},                             kTwo,                                       kAny,     binary_numeric, "**"},
    {kNumPy, {"maximum", "minimum", "fmax", "fmin"},       kTwo,                                       kAny,     binary},
    {kNumPy, {"arctan2", "hypot", "logaddexp"},            kTwo,                                       kOrdered, binary_inexact},
    {kNumPy, {"bitwise_and"},                              kTwo,                                       kBits,    binary,         "&"},
    {kNumPy, {"bitwise_or"},                               kTwo,                                       kBits,    binary,         "|"},
    {kNumPy, {"bitwise_xor"},                              kTwo,                                       kBits,    binary,         "^"},
    {kNumPy, {"left_shift"},                               kTwo,                                       kBits,    binary_numeric, "<<"},
    {kNumPy, {"right_shift"},                              kTwo,                                       kBits,    binary_numeric, ">>"},
    {kNumPy, {"equal"},                                    kTwo,                                       kAny,     comparison,     "=="},
    {kNumPy, {"not_equal"},                                kTwo,                                       kAny,     comparison,     "!="},
    {kNumPy, {"less"},                                     kTwo,                                       kAny,     comparison,     "<"},
    {kNumPy, {"less_equal"},                               kTwo,                                       kAny,     comparison,     "<="},
    {kNumPy, {"greater"},                                  kTwo,                                       kAny,     comparison,     ">"},
    {kNumPy, {"greater_equal"},                            kTwo,                                       kAny,     comparison,     ">="},
    {kNumPy, {"logical_and", "logical_or", "logical_xor"}, kTwo,                                       kAny,     comparison},
    {kNumPy, {"isclose"},                                  {"a", "b", "rtol?", "atol?", "equal_nan?"}, kAny,     comparison},

    {kNumPy, {"sum", "nansum", "prod"},                                 kSum,       kAny, sum},
    {kNumPy, {"mean", "nanmean"},                                       kSum,       kAny, mean},
    {kNumPy, {"var", "std", "nanvar", "nanstd"},                        {"a", "axis?", "dtype?", "out!", "ddof?", "keepdims?"}, kAny, spread},
    {kNumPy, {"max", "min", "amax", "amin", "nanmax", "nanmin", "ptp"}, kReduction, kAny, extreme},
    {kNumPy, {"argmax", "argmin"},                                      kReduction, kAny, arg_extreme},
    {kNumPy, {"any", "all"},                                            kReduction, kAny, truth},

    {kNumPy,  {"reshape"},               {"a", "shape", "order?"},              kAny, reshape},
    {kMethod, {"reshape"},               {"a", "shape*", "order?"},             kAny, reshape},
    {kNumPy,  {"transpose"},             {"a", "axes?"},                        kAny, permute},
    {kMethod, {"transpose"},             {"a", "axes*"},                        kAny, permute},
    {kNumPy,  {"swapaxes"},              {"a", "axis1", "axis2"},               kAny, swap_axes},
    {kNumPy,  {"squeeze"},               {"a", "axis?"},                        kAny, squeeze},
    {kNumPy,  {"expand_dims"},           {"a", "axis"},                         kAny, unsqueeze},
    {kNumPy,  {"broadcast_to"},          {"array", "shape"},                    kAny, expand},
    {kNumPy,  {"concatenate", "concat"}, {"arrays", "axis?", "out!", "dtype?"}, kAny, concat},
    {kNumPy,  {"stack"},                 {"arrays", "axis?", "out!", "dtype?"}, kAny, stack},

    {kNumPy, {"matmul"}, kTwo,                                     kAny, matmul, "@"},
    {kNumPy, {"einsum"}, {"subscripts", "operands*", "optimize?"}, kAny, einsum},
};
// clang-format on

}  // namespace

std::span<const Function> functions() { return kFunctions; }

}  // namespace tensorspec::check::numpy
