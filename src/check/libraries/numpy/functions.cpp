// The common functions of NumPy. The rest is Python that builds on them.

#include "check/libraries/arrays/library.h"
#include "check/libraries/arrays/rules.h"
#include "check/rules/rearrange.h"

namespace tensorspec::check::numpy {
namespace {

using namespace takes;   // NOLINT(google-build-using-namespace)
using namespace arrays;  // NOLINT(google-build-using-namespace)

constexpr Words kTop = {"numpy"};
constexpr Words kMethod = {"numpy.ndarray"};

constexpr Words kOne = {"x", "out!"};
constexpr Words kTwo = {"x1", "x2", "out!"};
constexpr Words kSum = {"a", "axis?", "dtype?", "out!", "keepdims?", "initial!", "where!"};
constexpr Words kMean = {"a", "axis?", "dtype?", "out!", "keepdims?"};
constexpr Words kExtreme = {"a", "axis?", "out!", "keepdims?", "initial!", "where!"};
constexpr Words kReduction = {"a", "axis?", "out!", "keepdims?"};
constexpr Words kJoining = {"arrays", "axis?", "out!", "*", "dtype?"};

// clang-format off
const Function kFunctions[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules, names, parameters, dtypes, rule, and the operator that it stands for.
    {kTop,    {"zeros", "ones", "empty"}, {"shape", "dtype?", "order?"},          kAny, filled},
    {kTop,    {"array"},                  {"object", "dtype?", "*", "order?"},    kAny, array},
    {kTop,    {"asarray", "asanyarray"},  {"a", "dtype?", "order?"},              kAny, array},
    {kTop,    {"ascontiguousarray"},      {"a", "dtype?"},                        kAny, array},
    {kTop,    {"arange"},                 {"start?", "stop?", "step?", "dtype?"}, kAny, arange},
    {kTop,    {"astype"},                 {"x", "dtype"},                         kAny, cast},
    {kMethod, {"astype"},                 {"x", "dtype", "order?", "casting?", "subok?", "copy?"}, kAny, cast},
    {kTop,    {"copy"},                   {"a", "order?", "subok?"},              kAny, copy},

    {kTop, {"sin", "cos", "tan", "arcsin", "arccos", "arctan"},        kOne,                                         kAny,     unary_inexact},
    {kTop, {"sinh", "cosh", "tanh", "arcsinh", "arctanh", "exp"},      kOne,                                         kAny,     unary_inexact},
    {kTop, {"exp2", "expm1", "log", "log2", "log10", "log1p", "sqrt"}, kOne,                                         kAny,     unary_inexact},
    {kTop, {"rint"},                                                   kOne,                                         kAny,     unary_inexact},
    {kTop, {"fabs", "cbrt", "deg2rad", "rad2deg", "radians"},          kOne,                                         kOrdered, unary_inexact},
    {kTop, {"degrees"},                                                kOne,                                         kOrdered, unary_inexact},
    {kTop, {"negative"},                                               kOne,                                         kNumbers, unary, "-"},
    {kTop, {"positive"},                                               kOne,                                         kNumbers, unary, "+"},
    {kTop, {"invert", "bitwise_not"},                                  kOne,                                         kBits,    unary, "~"},
    {kTop, {"sign"},                                                   kOne,                                         kNumbers, unary},
    {kTop, {"floor", "ceil", "trunc"},                                 kOne,                                         kOrdered, unary},
    {kTop, {"nan_to_num"},                                             {"x", "copy?", "nan?", "posinf?", "neginf?"}, kAny,     unary},
    {kTop, {"square", "reciprocal", "conj", "conjugate"},              kOne,                                         kAny,     unary_numeric},
    {kTop, {"abs", "absolute"},                                        kOne,                                         kAny,     unary_real},
    {kTop, {"real", "imag"},                                           {"val"},                                      kAny,     unary_real},
    {kTop, {"isnan", "isinf", "isfinite", "logical_not"},              kOne,                                         kAny,     unary_test},

    {kTop, {"add"},                                      kTwo,                                       kAny,     binary,         "+"},
    {kTop, {"subtract"},                                 kTwo,                                       kNumbers, binary,         "-"},
    {kTop, {"multiply"},                                 kTwo,                                       kAny,     binary,         "*"},
    {kTop, {"divide", "true_divide"},                    kTwo,                                       kAny,     divide,         "/"},
    {kTop, {"floor_divide"},                             kTwo,                                       kOrdered, binary_numeric, "//"},
    {kTop, {"mod", "remainder"},                         kTwo,                                       kOrdered, binary_numeric, "%"},
    {kTop, {"power", "pow"},                             kTwo,                                       kAny,     binary_numeric, "**"},
    {kTop, {"maximum", "minimum", "fmax", "fmin"},       kTwo,                                       kAny,     binary},
    {kTop, {"arctan2", "hypot", "logaddexp"},            kTwo,                                       kOrdered, binary_inexact},
    {kTop, {"bitwise_and"},                              kTwo,                                       kBits,    binary,         "&"},
    {kTop, {"bitwise_or"},                               kTwo,                                       kBits,    binary,         "|"},
    {kTop, {"bitwise_xor"},                              kTwo,                                       kBits,    binary,         "^"},
    {kTop, {"left_shift"},                               kTwo,                                       kBits,    binary_numeric, "<<"},
    {kTop, {"right_shift"},                              kTwo,                                       kBits,    binary_numeric, ">>"},
    {kTop, {"equal"},                                    kTwo,                                       kAny,     comparison,     "=="},
    {kTop, {"not_equal"},                                kTwo,                                       kAny,     comparison,     "!="},
    {kTop, {"less"},                                     kTwo,                                       kAny,     comparison,     "<"},
    {kTop, {"less_equal"},                               kTwo,                                       kAny,     comparison,     "<="},
    {kTop, {"greater"},                                  kTwo,                                       kAny,     comparison,     ">"},
    {kTop, {"greater_equal"},                            kTwo,                                       kAny,     comparison,     ">="},
    {kTop, {"logical_and", "logical_or", "logical_xor"}, kTwo,                                       kAny,     comparison},
    {kTop, {"isclose"},                                  {"a", "b", "rtol?", "atol?", "equal_nan?"}, kAny,     comparison},

    {kTop, {"sum", "nansum", "prod"},                                 kSum,                                     kAny, sum},
    {kTop, {"mean", "nanmean"},                                       kMean,                                    kAny, mean},
    {kTop, {"var", "std", "nanvar", "nanstd"},                        {"a", "axis?", "dtype?", "out!", "ddof?", "keepdims?"}, kAny, spread},
    {kTop, {"max", "min", "amax", "amin", "nanmax", "nanmin", "ptp"}, kExtreme,                                 kAny, extreme},
    {kTop, {"argmax", "argmin"},                                      {"a", "axis?", "out!", "*", "keepdims?"}, kAny, arg_extreme},
    {kTop, {"any", "all"},                                            kReduction,                               kAny, truth},

    {kTop,    {"reshape"},               {"a", "shape", "order?"},  kAny, reshape<OpenSize::kAnyNegative>},
    {kMethod, {"reshape"},               {"a", "shape*", "order?"}, kAny, reshape<OpenSize::kAnyNegative>},
    {kTop,    {"transpose"},             {"a", "axes?"},            kAny, transpose},
    {kMethod, {"transpose"},             {"a", "axes*"},            kAny, transpose},
    {kTop,    {"swapaxes"},              {"a", "axis1", "axis2"},   kAny, swap_axes},
    {kTop,    {"squeeze"},               {"a", "axis?"},            kAny, squeeze<Squeezes::kEachOfAList>},
    {kTop,    {"expand_dims"},           {"a", "axis"},             kAny, expand_dims},
    {kTop,    {"broadcast_to"},          {"array", "shape", "subok?"}, kAny, broadcast_to<MinusOne::kIsRefused>},
    {kTop,    {"concatenate", "concat"}, kJoining,                  kAny, concat},
    {kTop,    {"stack"},                 kJoining,                  kAny, stack},

    {kTop, {"matmul"}, kTwo,                                     kAny, matmul, "@"},
    {kTop, {"einsum"}, {"subscripts", "operands*", "optimize?"}, kAny, einsum},
};
// clang-format on

const Registration kRegistration(kFunctions, &kNumPy);

}  // namespace
}  // namespace tensorspec::check::numpy
