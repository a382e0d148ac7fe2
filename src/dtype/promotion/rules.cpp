#include "dtype/promotion/rules.h"

#include <algorithm>
#include <array>

#include "dtype/lossless.h"
#include "dtype/promotion/lattice.h"
#include "dtype/promotion/ml_dtypes.h"

namespace tensorspec {
namespace {

using enum DType;
using lattice::Node;
using Operands = std::span<const Operand>;
using PairRule = std::optional<DType> (*)(DType, DType);
using LiteralRule = std::optional<DType> (*)(DType, Category);

std::unexpected<Refusal> refuse(Operand a, Operand b) { return std::unexpected(Refusal{a, b}); }

Category category_of(DType type) { return tensor_operand(type).category; }

std::optional<DType> join(DType a, Node b) {
  return lattice::join(lattice::node_of(a), b).transform(lattice::dtype_of);
}

std::optional<DType> only_if(bool condition, std::optional<DType> type) {
  return condition ? type : std::nullopt;
}

// Promotes the tensors from left to right, then lets each literal act on the result.
Promoted tensors_then_literals(Operands operands, PairRule pair, LiteralRule literal) {
  std::optional<DType> result;
  for (const bool tensors : {true, false}) {
    for (const Operand& next : operands) {
      if (next.dtype.has_value() != tensors) continue;
      if (!result && !tensors) return refuse(operands.front(), operands.back());
      const DType so_far = result ? *result : next.dtype.value_or(kBool);
      result = next.dtype ? pair(so_far, *next.dtype) : literal(so_far, next.category);
      if (!result) return refuse(tensor_operand(so_far), next);
    }
  }
  return result.value_or(kBool);
}

Promoted tensorflow(Operands operands) {
  return tensors_then_literals(
      operands, [](DType a, DType b) { return only_if(a == b, a); },
      [](DType type, Category literal) {
        if (is_narrow(type) && is_floating(type)) {
          return only_if(literal == Category::kFloat && info(type).format.has_negative_zero(),
                         type);
        }
        const Category own = category_of(unquantized(type));
        return only_if(
            literal == Category::kBool ? is_bool(type) : literal <= own && own != Category::kOther,
            type);
      });
}

// TensorFlow's safe mode never widens past both operands, and never loses a tensor's values.
bool is_safe(Node a, Node b, Node joined) {
  const DType result = lattice::dtype_of(joined);
  const auto survives = [&](Node node) {
    return lattice::is_weak(node) || is_lossless_cast(lattice::dtype_of(node), result);
  };
  return (result == lattice::dtype_of(a) || result == lattice::dtype_of(b)) && survives(a) &&
         survives(b);
}

DType narrow_to_32_bits(DType type) {
  if (bits_of(real_of(type)) != 64) return type;
  return find_dtype(kind_of(type), bits_of(type) / 2).value_or(type);
}

enum class Mode : uint8_t { kJax, kJax32, kTensorFlowAll, kTensorFlowSafe };

Promoted climb_lattice(Operands operands, Mode mode) {
  const bool is_tensorflow = mode >= Mode::kTensorFlowAll;
  const auto outside = [](Operand x) {
    return x.dtype && !is_bool(*x.dtype) && !is_numeric(*x.dtype);
  };
  if (is_tensorflow && std::ranges::any_of(operands, outside)) return tensorflow(operands);

  Node result = lattice::node_of(kBool);
  Operand so_far = operands.front();
  for (const Operand& next : operands) {
    Node node = lattice::node_of(next);
    if (is_tensorflow && node == Node::kWeakFloat) node = Node::kWeakFloat32;
    if (mode == Mode::kJax32 && next.dtype) node = lattice::node_of(narrow_to_32_bits(*next.dtype));
    const auto joined = &next == operands.data() ? node : lattice::join(result, node);
    if (!joined) return refuse(so_far, next);
    if (mode == Mode::kTensorFlowSafe && &next != operands.data() &&
        !is_safe(result, node, *joined)) {
      return refuse(so_far, next);
    }
    result = *joined;
    so_far = result == node ? next : tensor_operand(lattice::dtype_of(result));
  }
  const DType type = lattice::dtype_of(result);
  const bool narrows = mode == Mode::kJax32 || (is_tensorflow && result == Node::kWeakInteger);
  return narrows ? narrow_to_32_bits(type) : type;
}

template <Mode kMode>
Promoted by_lattice(Operands operands) {
  return climb_lattice(operands, kMode);
}

bool is_built_into_numpy(DType type) {
  return is_bool(type) || (is_numeric(type) && !is_quantized(type) && type != kBFloat16);
}

// NumPy counts float64 as holding the 64-bit integers.
bool numpy_casts_safely(DType from, DType to) {
  if (ml_dtypes::has(from) || ml_dtypes::has(to)) return ml_dtypes::casts_safely(from, to);
  return is_lossless_cast(from, to) || (is_integer(from) && real_of(to) == kFloat64);
}

// Finds a ufunc's loop: the first that holds every tensor. Those of ml_dtypes' types come first.
DType numpy_loop(Operands operands, Category least = Category::kBool) {
  const auto fits = [&](DType type) {
    return category_of(type) >= least && std::ranges::all_of(operands, [&](Operand x) {
             return !x.dtype || numpy_casts_safely(*x.dtype, type);
           });
  };
  for (const Operand& x : operands) {
    if (least == Category::kBool && x.dtype && ml_dtypes::has(*x.dtype) && fits(*x.dtype))
      return *x.dtype;
  }
  for (const DTypeInfo& row : kDTypes) {
    if (is_built_into_numpy(row.id) && fits(row.id)) return row.id;
  }
  return kComplex128;
}

DType numpy_literal(DType type, Operand literal) {
  if (!ml_dtypes::has(type)) return join(type, lattice::node_of(literal)).value_or(type);
  if (literal.category < category_of(type)) return type;
  return numpy_loop(std::array{tensor_operand(type)}, literal.category);
}

Promoted numpy(Operands operands) {
  // Strings go only with strings.
  if (std::ranges::contains(operands, kString, &Operand::dtype)) return tensorflow(operands);
  DType result = numpy_loop(operands);
  for (const Operand& next : operands) {
    if (!next.dtype) result = numpy_literal(result, next);
  }
  return result;
}

bool torch_has(DType type) {
  if (is_floating(type) && bits_of(type) < 16) {
    return type == kFloat4E2M1FN || (type >= kFloat8E4M3FN && type <= kFloat8E8M0FNU);
  }
  return is_castable(type) && type != kQInt16 && type != kQUInt16;
}

std::optional<DType> torch_pair(DType a, DType b) {
  if (a == b) return a;
  // The unsigned types other than uint8 are there for storage, and mix only with wide floats.
  const auto is_storage = [](DType type) { return is_unsigned(type) && type != kUInt8; };
  if (is_storage(b)) std::swap(a, b);
  if (is_storage(a)) return only_if(is_floating(b) && !is_narrow(b), b);
  return only_if(!is_narrow(a) && !is_narrow(b), join(a, lattice::node_of(b)));
}

// A weaker operand counts only if its category is higher, and then a float keeps its precision.
Promoted torch_outranking(Operand strong, Operand weak, DType weak_type) {
  const DType type = strong.dtype.value_or(kBool);
  if (weak.category <= strong.category) return type;
  if (type == kFloat16) return std::unexpected(Refusal{strong, weak, true});
  std::optional<DType> result = weak_type;
  if (is_floating(type)) result = join(type, Node::kWeakComplex);
  if (is_floating(weak_type) || (is_bool(type) && !is_complex(weak_type)))
    result = torch_pair(type, weak_type);
  if (!result) return refuse(strong, weak);
  return *result;
}

// There are three ranks: tensors with axes, tensors without, and literals.
Promoted torch(Operands operands) {
  static constexpr std::array kLiteralTypes = {kBool, kInt64, kFloat32, kComplex64};
  std::optional<DType> with_axes;
  std::optional<DType> without_axes;
  Operand weak{Category::kBool, std::nullopt};
  for (const Operand& next : operands) {
    if (!next.dtype) {
      weak.category = std::max(weak.category, next.category);
      continue;
    }
    // A quantized type has no category to be ranked by.
    const bool is_weaker = next.has_no_axes && next.category != Category::kOther;
    std::optional<DType>& joined = is_weaker ? without_axes : with_axes;
    const DType so_far = joined.value_or(*next.dtype);
    joined = torch_pair(so_far, *next.dtype);
    if (!joined) return refuse(tensor_operand(so_far), next);
  }
  DType result = kLiteralTypes[std::to_underlying(weak.category)];
  for (const std::optional<DType> stronger : {without_axes, with_axes}) {
    if (!stronger) continue;
    result = TRY(torch_outranking(tensor_operand(*stronger), weak, result));
    weak = tensor_operand(result);
  }
  return result;
}

// The standard promotes within bool, the integers and the floats, but never across them.
Promoted array_api(Operands operands) {
  return tensors_then_literals(
      operands,
      [](DType a, DType b) {
        const DType joined = join(a, lattice::node_of(b)).value_or(a);
        const auto alike = [&](DType x) { return is_integer(x) == is_integer(joined); };
        return only_if(is_bool(a) == is_bool(b) && alike(a) && alike(b), joined);
      },
      [](DType type, Category literal) {
        const bool fits =
            is_inexact(type) ? literal != Category::kBool : literal == category_of(type);
        return only_if(fits, join(type, lattice::node_of(Operand{literal, std::nullopt})));
      });
}

bool any_type(DType /*type*/) { return true; }
bool jax_has(DType type) { return is_castable(type) && !is_quantized(type); }
bool numpy_has(DType type) { return jax_has(type) || type == kString; }
bool array_api_has(DType type) { return is_built_into_numpy(type) && type != kFloat16; }

constexpr auto kRuleSets = std::to_array<RuleSet>({
    {"tensorflow", any_type, tensorflow},
    {"tensorflow-all", any_type, by_lattice<Mode::kTensorFlowAll>},
    {"tensorflow-safe", any_type, by_lattice<Mode::kTensorFlowSafe>},
    {"numpy", numpy_has, numpy},
    {"jax", jax_has, by_lattice<Mode::kJax>},
    {"jax-x32", jax_has, by_lattice<Mode::kJax32>},
    {"torch", torch_has, torch},
    {"array-api", array_api_has, array_api},
});

}  // namespace

std::span<const RuleSet> rule_sets() { return kRuleSets; }

}  // namespace tensorspec
