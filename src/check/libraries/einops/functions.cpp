#include <algorithm>
#include <map>

#include "check/libraries/arrays/library.h"
#include "check/libraries/einops/pattern.h"
#include "check/rules/registry.h"
#include "check/values/numbers.h"
#include "python/literals.h"

namespace tensorspec::check::einops {
namespace {

// Reads the sizes of a pattern's names off a tensor, and puts them together anew.
class Rearranger {
 public:
  Rearranger(const Call& call, const TensorOperand& x) : call_(call), x_(x) {}

  Status read_lengths(const Side& left, const Side& right) {
    for (const Operand& length : call_.other_keywords()) {
      if (!std::ranges::contains(factors_of(left), length.keyword) &&
          !std::ranges::contains(factors_of(right), length.keyword))
        return call_.invalid(cat("the pattern has no ", backticked(length.keyword)));
      if (length.value.is<Real>())
        return call_.invalid(cat(backticked(length.keyword), " is a float"), kDivisionAdvice);
      lengths_[length.keyword] = python_scalar(length.value).integer().value_or(Size());
    }
    return {};
  }

  Status take_apart(const Side& left) {
    const bool has_ellipsis = std::ranges::any_of(left, &Group::is_ellipsis);
    const size_t named = left.size() - (has_ellipsis ? 1 : 0);
    if (x_.shape) TRY(call_.require_rank(x_, named, has_ellipsis ? SIZE_MAX : named));
    const Dims dims = x_.shape.value_or(Dims(named));
    auto next = dims.begin();
    for (const Group& group : left) {
      if (!group.is_ellipsis()) {
        TRY(split(group, *next++));
        continue;
      }
      const auto end = next + static_cast<ptrdiff_t>(dims.size() - named);
      if (x_.shape) others_ = Dims(next, end);
      next = end;
    }
    return {};
  }

  Result<Shape> put_together(const Side& right) {
    Dims dims;
    for (const Group& group : right) {
      if (group.is_ellipsis() && !others_) return Shape();
      if (group.is_ellipsis()) {
        dims.insert(dims.end(), others_->begin(), others_->end());
        continue;
      }
      Size product = 1;
      for (const std::string_view factor : group.factors) {
        const auto length = length_of(factor);
        if (!length) return call_.invalid(cat("the size of ", backticked(factor), " is not given"));
        product = product * *length;
      }
      dims.push_back(call_.sizes().to_dim(product));
    }
    return dims;
  }

  [[nodiscard]] std::optional<Size> length_of(std::string_view factor) const {
    if (factor == kEllipsis) return others_ ? call_.sizes().product(*others_) : Size();
    if (is_digit(factor[0])) {
      const auto number = python::read_number(factor);
      return number && number->value < INT32_MAX ? Size(static_cast<int64_t>(number->value))
                                                 : Size();
    }
    const auto found = lengths_.find(factor);
    return found == lengths_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  Status split(const Group& group, Dim dim) {
    SizeTable& sizes = call_.sizes();
    const Size whole = sizes.to_size(dim);
    Size known = 1;
    std::string_view open;
    for (const std::string_view factor : group.factors) {
      const auto length = length_of(factor);
      if (!length && !open.empty())
        return call_.invalid(
            cat("give the size of ", backticked(open), " or of ", backticked(factor)));
      if (length) known = known * *length;
      if (!length) open = factor;
    }
    const auto rest = open.empty() ? std::nullopt : sizes.divide_evenly(whole, known);
    if (rest) lengths_[open] = *rest;
    if (rest || (open.empty() && !sizes.differ(whole, known))) return {};
    call_.clash(whole, open.empty() ? known : sizes.floor_divide(whole, known) * known);
    return call_.mismatch(cat("the axis (", join(group.factors, " ", std::identity()), ") must be ",
                              open.empty() ? "" : "a multiple of ", sizes.spell(known), ", but is ",
                              to_string(dim), ": ", x_.statement()));
  }

  const Call& call_;
  const TensorOperand& x_;
  std::map<std::string_view, Size> lengths_;
  Shape others_;
};

// Each function may only add axes, only drop them, or do neither.
Status check_names(const Call& call, const Side& left, const Side& right) {
  if (std::ranges::any_of(left, [](const Group& group) {
        return group.is_in_brackets && std::ranges::contains(group.factors, kEllipsis);
      }))
    return call.invalid("on the left, `...` cannot be in brackets");
  for (const bool is_left : {true, false}) {
    const auto others = factors_of(is_left ? right : left);
    for (const std::string_view factor : factors_of(is_left ? left : right)) {
      const bool is_alone = is_digit(factor[0]) || !std::ranges::contains(others, factor);
      const bool may_be_alone =
          call.name() == (is_left ? "reduce" : "repeat") && (is_left || factor != kEllipsis);
      if (is_alone && !may_be_alone)
        return call.invalid(
            cat(backticked(factor), " is only on the ", is_left ? "left" : "right"));
    }
  }
  return {};
}

Result<Value> transform(const Call& call, const TensorOperand& x, std::string_view pattern) {
  const size_t arrow = pattern.find("->");
  if (arrow == std::string_view::npos) return call.invalid("the pattern has no `->`");
  const auto left = parse_side(pattern.substr(0, arrow));
  const auto right = parse_side(pattern.substr(arrow + 2));
  if (!left || !right) return call.invalid((left ? right : left).error().message);
  TRY(check_names(call, *left, *right));
  Rearranger rearranger(call, x);
  TRY(rearranger.read_lengths(*left, *right));
  TRY(rearranger.take_apart(*left));
  Tensor result = x.with(TRY(rearranger.put_together(*right)));
  result.layout = {false};
  result.history.ends_in_new_axis = !right->empty() && right->back().factors.empty();
  if (call.name() != "reduce") return result;

  const std::string_view reduction =
      call["reduction"].value.is<Text>()
          ? TRY(call.choice("reduction", {"min", "max", "sum", "mean", "prod", "any", "all"}))
          : "";
  const auto kept = factors_of(*right);
  bool reduces = false;
  for (const std::string_view factor : factors_of(*left)) {
    if (!is_digit(factor[0]) && std::ranges::contains(kept, factor)) continue;
    reduces = reduces || factor != kEllipsis || x.rank() >= left->size();
    if (rearranger.length_of(factor).value_or(1).is(0) && is_one_of(reduction, {"min", "max"}))
      return call.mismatch(cat(backticked(factor), " is empty: ", x.statement()));
  }
  if (!reduces) return result;
  if (reduction == "mean") TRY(call.require_dtype(x, takes::kFloats));
  if (is_one_of(reduction, {"sum", "prod"}) && x.library->is_eager)
    result.dtype = arrays::traits_of(*x.library).sum_of(x.dtype);
  if (is_one_of(reduction, {"any", "all"})) result.dtype = DType::kBool;
  return result;
}

Result<Value> apply(const Call& call) {
  const Operand& given = call["tensor"];
  const bool is_list = given.value.object() != nullptr && given.value.object()->is_sequence();
  const Library& library = call.library();
  const std::string_view module =
      (library.data_library != nullptr ? *library.data_library : library).module;
  const Value tensor =
      is_list ? TRY(call.runtime.call({find_builtin(module, "stack")}, {&given, 1})) : given.value;
  const auto pattern = call["pattern"].value.text();
  if (!pattern)
    return unmodelled(call["pattern"].value.is<Text>() ? "a pattern that is not known" : "");
  return transform(
      call,
      {TRY(call.library().rules.convert(call, {tensor, given.span}, std::nullopt)), given.span},
      *pattern);
}

// clang-format off
const Function kFunctions[] = {  // NOLINT(modernize-avoid-c-arrays)
    // modules    names                     parameters                                        takes        rule
    {{"einops"}, {"rearrange", "repeat"},  {"tensor", "pattern", "lengths="},                takes::kAny, apply},
    {{"einops"}, {"reduce"},               {"tensor", "pattern", "reduction", "lengths="},   takes::kAny, apply},
};
// clang-format on

const Registration kRegistration(kFunctions);

}  // namespace
}  // namespace tensorspec::check::einops
