#include "check/libraries/tensorflow/library.h"
#include "check/libraries/tensorflow/ops.h"
#include "check/rules/rearrange.h"

namespace tensorspec::check::tensorflow {
namespace {

using namespace takes;  // NOLINT(google-build-using-namespace)

constexpr Words kCommon = {"tf", "tf.math"};
constexpr Words kReduction = {"input_tensor", "axis?", "keepdims?"};
constexpr Words kPooling = {"input", "ksize", "strides", "padding", "data_format?"};

// clang-format off
const Function kFunctions[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules, names, parameters, dtypes, rule, and the operator that it stands for.
    {{"tf"},              {"constant"},          {"value", "dtype?", "shape?"},           kAny,       constant},
    {{"tf"},              {"convert_to_tensor"}, {"value", "dtype?", "dtype_hint!"},      kAny,       constant},
    {{"tf"},              {"Variable"},          {"initial_value", "trainable?", "validate_shape?", "caching_device?", "name?", "variable_def!", "dtype?", "import_scope?", "constraint?", "synchronization?", "aggregation?", "shape!", "experimental_enable_variable_lifting?"}, kAny, variable},
    {{"tf"},              {"zeros", "ones"},     {"shape", "dtype?", "name?", "layout!"}, kAny,       filled},
    {{"tf"},              {"fill"},              {"dims", "value", "name?", "layout!"},   kAny,       fill},
    {{"tf"},              {"zeros_like"},        {"input", "dtype?", "name?", "layout!"}, kAny,       filled_like},
    {{"tf"},              {"ones_like"},         {"input", "dtype?", "name?", "layout!"}, kAny,       filled_like},
    {{"tf"},              {"range"},             {"start", "limit?", "delta?", "dtype?"}, kReals,     range},
    {{"tf", "tf.linalg"}, {"eye"},               {"num_rows", "num_columns?", "batch_shape?", "dtype?"}, kAny, eye},
    {{"tf.random"},       {"normal"},            {"shape", "mean?", "stddev?", "dtype?", "seed?"}, kFloats, random},
    {{"tf.random"},       {"truncated_normal"},  {"shape", "mean?", "stddev?", "dtype?", "seed?"}, kFloats, random},
    {{"tf.random"},       {"uniform"},           {"shape", "minval?", "maxval?", "dtype?", "seed?"}, kWideReals, random},
    {{"tf"},              {"shape"},             {"input", "out_type?"},                  kAny,       shape},

    {{"tf"},            {"cast"},                      {"x", "dtype"},               kAny,     cast},
    {{"tf"},            {"bitcast"},                   {"input", "type"},            kNumbers, bitcast},
    {{"tf"},            {"identity", "stop_gradient"}, {"input"},                    kAny,     identity},
    {kCommon,           {"abs"},                       {"x"},                        kSigned,  absolute},
    {kCommon,           {"negative"},                  {"x"},                        kSigned,  negative, "-"},
    {kCommon,           {"sign"},                      {"x"},                        kSigned,  unary},
    {kCommon,           {"square"},                    {"x"},                        kNumbers, unary},
    {kCommon,           {"round"},                     {"x"},                        kNumbers, unary},
    {kCommon,           {"floor"},                     {"x"},                        kFloats,  unary},
    {kCommon,           {"sqrt", "exp", "sin", "cos"}, {"x"},                        kInexact, unary},
    {kCommon,           {"tan", "asin", "acos", "atan", "sinh", "cosh", "atanh"}, {"x"}, kInexact, unary},
    {kCommon,           {"logical_not"},               {"x"},                        kBools,   unary},
    {{"tf.math"},       {"rsqrt", "log", "log1p", "expm1"}, {"x"},                   kInexact, unary},
    {{"tf.math"},       {"reciprocal"},                {"x"},                        kInexact, unary},
    {{"tf.math"},       {"ceil", "erf", "lgamma", "log_sigmoid"}, {"x"},             kFloats,  unary},
    {{"tf.math"},       {"is_nan", "is_inf", "is_finite"}, {"x"},                    kFloats,  unary_test},
    {{"tf", "tf.math", "tf.nn"}, {"tanh", "sigmoid"},  {"x"},                        kInexact, unary},
    {{"tf.nn", "tf.math"}, {"softplus", "softsign"},   {"features"},                 kFloats,  unary},
    {{"tf.nn"},         {"relu", "relu6"},             {"features"},                 kReals,   unary},
    {{"tf.nn"},         {"elu", "selu"},               {"features"},                 kFloats,  unary},
    {{"tf.nn"},         {"silu", "swish"},             {"features", "beta?"},        kInexact, unary},
    {{"tf.nn"},         {"gelu"},                      {"features", "approximate?"}, kFloats,  unary},
    {{"tf.bitwise"},    {"invert"},                    {"x"},                        kBits,    unary,    "~"},

    {{"tf", "tf.math"}, {"add"},                {"x", "y"},                                kAddable, arithmetic, "+"},
    {{"tf", "tf.math"}, {"subtract"},           {"x", "y"},                                kNumbers, arithmetic, "-"},
    {{"tf", "tf.math"}, {"multiply"},           {"x", "y"},                                kNumbers, arithmetic, "*"},
    {{"tf", "tf.math"}, {"divide", "truediv"},  {"x", "y"},                                kNumbers, divide,     "/"},
    {{"tf.math"},       {"floordiv"},           {"x", "y"},                                kNumbers, arithmetic, "//"},
    {{"tf.math"},       {"floormod", "mod"},    {"x", "y"},                                kReals,   arithmetic, "%"},
    {{"tf", "tf.math"}, {"pow"},                {"x", "y"},                                kSigned,  arithmetic, "**"},
    {{"tf", "tf.math"}, {"maximum"},            {"x", "y"},                                kReals,   arithmetic},
    {{"tf", "tf.math"}, {"minimum"},            {"x", "y"},                                kReals,   arithmetic},
    {{"tf.math"},       {"squared_difference"}, {"x", "y"},                                kWide,    arithmetic},
    {{"tf.math"},       {"multiply_no_nan", "xlogy"}, {"x", "y"},                          kInexact, arithmetic},
    {{"tf.math"},       {"divide_no_nan"},      {"x", "y"},                                kNumbers, divide},
    {{"tf", "tf.math"}, {"atan2"},              {"y", "x"},                                kFloats,  arithmetic},
    {{"tf", "tf.math"}, {"equal"},              {"x", "y"},                                kAny,     comparison, "=="},
    {{"tf", "tf.math"}, {"not_equal"},          {"x", "y"},                                kAny,     comparison, "!="},
    {{"tf", "tf.math"}, {"less"},               {"x", "y"},                                kReals,   comparison, "<"},
    {{"tf", "tf.math"}, {"less_equal"},         {"x", "y"},                                kReals,   comparison, "<="},
    {{"tf", "tf.math"}, {"greater"},            {"x", "y"},                                kReals,   comparison, ">"},
    {{"tf", "tf.math"}, {"greater_equal"},      {"x", "y"},                                kReals,   comparison, ">="},
    {{"tf", "tf.math"}, {"logical_and"},        {"x", "y"},                                kBools,   comparison},
    {{"tf", "tf.math"}, {"logical_or"},         {"x", "y"},                                kBools,   comparison},
    {{"tf.math"},       {"logical_xor"},        {"x", "y"},                                kBools,   comparison},
    {{"tf.bitwise"},    {"bitwise_and"},        {"x", "y"},                                kBits,    arithmetic, "&"},
    {{"tf.bitwise"},    {"bitwise_or"},         {"x", "y"},                                kBits,    arithmetic, "|"},
    {{"tf.bitwise"},    {"bitwise_xor"},        {"x", "y"},                                kBits,    arithmetic, "^"},
    {{"tf"},            {"where"},              {"condition", "x?", "y?"},                 kAny,     where},
    {{"tf"},            {"clip_by_value"},      {"t", "clip_value_min", "clip_value_max"}, kReals,   clip},

    {{"tf.nn", "tf.math"}, {"softmax"},          {"logits", "axis?"},                      kFloats,  softmax},
    {{"tf.nn", "tf.math"}, {"log_softmax"},      {"logits", "axis?"},                      kFloats,  softmax},
    {{"tf", "tf.math"},    {"reduce_sum"},       kReduction,                               kNumbers, reduce},
    {{"tf", "tf.math"},    {"reduce_mean"},      kReduction,                               kNumbers, reduce},
    {{"tf", "tf.math"},    {"reduce_prod"},      kReduction,                               kNumbers, reduce},
    {{"tf", "tf.math"},    {"reduce_max"},       kReduction,                               kReals,   reduce},
    {{"tf", "tf.math"},    {"reduce_min"},       kReduction,                               kReals,   reduce},
    {{"tf", "tf.math"},    {"reduce_any"},       kReduction,                               kBools,   reduce},
    {{"tf", "tf.math"},    {"reduce_all"},       kReduction,                               kBools,   reduce},
    {{"tf", "tf.math"},    {"reduce_logsumexp"}, kReduction,                               kFloats,  reduce},
    {{"tf.math"},          {"reduce_std", "reduce_variance"}, kReduction,                  kInexact, spread},
    {{"tf.math"},          {"count_nonzero"},    {"input", "axis?", "keepdims?", "dtype?"}, kAny,    count_nonzero},
    {{"tf", "tf.math"},    {"argmax"},           {"input", "axis?", "output_type?"},       kOrdered, arg_extreme},
    {{"tf", "tf.math"},    {"argmin"},           {"input", "axis?", "output_type?"},       kOrdered, arg_extreme},
    {{"tf", "tf.math"},    {"cumsum"},           {"x", "axis?", "exclusive?", "reverse?"}, kNumbers, cumsum},
    {{"tf.math"},          {"cumprod"},          {"x", "axis?", "exclusive?", "reverse?"}, kNumbers, cumsum},

    {{"tf", "tf.linalg"}, {"matmul"}, {"a", "b", "transpose_a?", "transpose_b?", "adjoint_a?", "adjoint_b?", "a_is_sparse?", "b_is_sparse?", "output_type!", "grad_a?", "grad_b?"}, kNumbers, matmul, "@"},
    {{"tf", "tf.linalg"}, {"einsum"}, {"equation", "inputs*", "optimize?"}, kAny,     einsum},

    {{"tf"}, {"reshape"},      {"tensor", "shape"},          kAny, reshape<OpenSize::kMinusOneEvenBesideZero>},
    {{"tf"}, {"transpose"},    {"a", "perm?", "conjugate?"}, kAny, transpose},
    {{"tf"}, {"expand_dims"},  {"input", "axis"},            kAny, unsqueeze},
    {{"tf"}, {"squeeze"},      {"input", "axis?"},           kAny, squeeze<Squeezes::kEachOfASet>},
    {{"tf"}, {"broadcast_to"}, {"input", "shape"},           kAny, broadcast_to<MinusOne::kIsRefused>},
    {{"tf"}, {"tile"},         {"input", "multiples"},       kAny, tile},
    {{"tf"}, {"pad"},          {"tensor", "paddings", "mode?", "constant_values?"}, kAny, pad},
    {{"tf"}, {"concat"},       {"values", "axis"},           kAny, concat},
    {{"tf"}, {"stack"},        {"values", "axis?"},          kAny, stack},
    {{"tf"}, {"unstack"},      {"value", "num?", "axis?"},   kAny, unstack},
    {{"tf"}, {"split"},        {"value", "num_or_size_splits", "axis?", "num?"}, kAny, split},
    {{"tf"}, {"gather"},       {"params", "indices", "validate_indices?", "axis?", "batch_dims?"}, kAny, gather},
    {{"tf"}, {"one_hot"},      {"indices", "depth", "on_value?", "off_value?", "axis?", "dtype?"}, kAny, one_hot},

    {{"tf.nn"}, {"conv1d"}, {"input", "filters", "stride", "padding", "data_format?", "dilations?"},  kWideReals, convolve},
    {{"tf.nn"}, {"conv2d"}, {"input", "filters", "strides", "padding", "data_format?", "dilations?"}, kWideReals, convolve},
    {{"tf.nn"}, {"max_pool", "max_pool1d", "max_pool2d", "max_pool3d"}, kPooling,                     kReals,     pool},
    {{"tf.nn"}, {"avg_pool", "avg_pool1d", "avg_pool2d", "avg_pool3d"}, kPooling,                     kFloats,    pool},

    {{"tf.nn"}, {"bias_add"},                                 {"value", "bias", "data_format?"}, kNumbers,   bias_add},
    {{"tf.nn"}, {"softmax_cross_entropy_with_logits"},        {"labels", "logits", "axis?"},     kFloats,    cross_entropy},
    {{"tf.nn"}, {"sparse_softmax_cross_entropy_with_logits"}, {"labels", "logits"},              kFloats,    sparse_cross_entropy},

    {{"tf"},                  {"TensorShape"},   {"dims?"},              kAny, tensor_shape},
    {{"_tracing", "tf"},      {"is_tensor"},     {"x"},                  kAny, is_tensor},
    {{"_tracing", "tf.nest"}, {"flatten"},       {"structure", "expand_composites?"}, kAny, flatten},
    {{"_tracing", "tf.nest"}, {"map_structure"}, {"func", "structure*"}, kAny, map_structure},
    {{"_tracing"},            {"is_array", "is_variable"}, {"x"},        kAny, is_tensor},
    {{"_tracing"},            {"gradient_of"},   {"source"},             kAny, gradient_of},
    {{"_tracing"},            {"traced", "traced_as_a_whole"}, {"**"},   kAny, traced},
};
// clang-format on

const TensorFlow kRules;
const Registration kRegistration(kFunctions, &kTensorFlow);

}  // namespace
}  // namespace tensorspec::check::tensorflow

const tensorspec::check::Library tensorspec::check::kTensorFlow = {
    .module = "tf",
    .rules = tensorflow::kRules,
    .precedence = 1,
    .claim_to_inputs = 3,
    .is_eager = false,
    .takes_sizes_as_tensors = true,
    .takes_name_last = true,
    .assumes_multiples = false,
    // Keras does not count a tf.Variable.
    .has_parameters = false,
    .has_channels_first = false,
    .usual_integer = DType::kInt32,
    .dialect = explain::Library::kTensorFlow,
    .advises_methods = false,
    .help_for_many_indices = "To pick several positions, use tf.gather.",
    .help_for_none_size =
        "While tracing, x.shape has None for an unknown size; use tf.shape(x), or -1 in "
        "tf.reshape.",
};
