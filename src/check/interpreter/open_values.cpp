// Running a rule on operands that are not wholly known. A rule itself knows only plain tensors, so
// it is run again until its answer holds for whatever the operands really are.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/rules/open_ranks.h"

namespace tensorspec::check {
namespace {

// Of the lists and slices within an operand.
constexpr int kLevelsSeen = 2;
constexpr int kMostRetries = 8;

bool is_unmodelled(const Result<Value>& result) {
  return !result && result.error().code == ErrorCode::kUnmodelled;
}

Object* nest_of(const Value& value) {
  Object* nest = value.object();
  return nest != nullptr && (nest->is_sequence() || nest->is(Object::kSlice)) ? nest : nullptr;
}

bool has_leaf(const Value& value, Callback<bool(const Value&)> test, int levels = kLevelsSeen) {
  const Object* nest = nest_of(value);
  if (nest == nullptr) return value.object() == nullptr && test(value);
  return levels > 0 && std::ranges::any_of(nest->contents.values, [&](const Value& item) {
           return has_leaf(item, test, levels - 1);
         });
}

bool has_leaf(Operands operands, Callback<bool(const Value&)> test) {
  return std::ranges::any_of(operands,
                             [&](const Operand& each) { return has_leaf(each.value, test); });
}

// `change` gives nothing for a leaf that stays.
using Change = Callback<std::optional<Value>(const Value&)>;

std::optional<Value> changed(Heap& heap, const Value& value, Change change, int levels) {
  const Object* nest = nest_of(value);
  if (nest == nullptr) return change(value);
  Object* copy = nullptr;
  for (size_t i = 0; levels > 0 && i < nest->contents.values.size(); ++i) {
    auto item = changed(heap, nest->contents.values[i], change, levels - 1);
    if (!item) continue;
    if (copy == nullptr) copy = heap.make(nest->kind, nest->contents, nest->parent);
    copy->name = nest->name;
    copy->contents.values[i] = *std::move(item);
  }
  return copy == nullptr ? std::nullopt : std::optional<Value>(copy);
}

std::vector<Operand> changed(Heap& heap, Operands given, Change change) {
  std::vector<Operand> operands(given.begin(), given.end());
  for (Operand& each : operands) {
    if (auto other = changed(heap, each.value, change, kLevelsSeen))
      each.value = other->because(each.value.cause());
  }
  return operands;
}

bool is_some_dtype(const Value& value) {
  return value.is<Unknown>() && value.as<Unknown>()->path == kSomeDType;
}

bool lacks_dtype(const Value& value) {
  return value.is<Tensor>() ? value.as<Tensor>()->has_open_dtype : is_some_dtype(value);
}

// The sizes in a tensor or an int that have variables in them.
std::vector<Size> varying_sizes_of(const SizeTable& sizes, const Value& value) {
  std::vector<Size> found;
  if (const auto* size = value.as<Size>(); size != nullptr && sizes.has_variable(*size))
    found.push_back(*size);
  const auto* tensor = value.as<Tensor>();
  if (tensor == nullptr) return found;
  for (const Dim dim : tensor->known_axes()) {
    if (SizeTable::has_variable(dim)) found.push_back(sizes.to_size(dim));
  }
  for (size_t i = 0; tensor->contents && i < tensor->contents->size(); ++i) {
    if (sizes.has_variable((*tensor->contents)[i])) found.push_back((*tensor->contents)[i]);
  }
  return found;
}

std::optional<Value> with_bindings(SizeTable& sizes, const Value& value) {
  if (varying_sizes_of(sizes, value).empty()) return std::nullopt;
  if (const auto* size = value.as<Size>()) return sizes.resolved(*size);
  Tensor tensor = *value.as<Tensor>();
  for (Dim& dim : tensor.shape ? *tensor.shape : tensor.last_axes) dim = sizes.resolved(dim);
  for (Size& stride : tensor.layout.strides) stride = sizes.resolved(stride);
  for (Size& size : tensor.contents ? std::span(*tensor.contents) : std::span<Size>())
    size = sizes.resolved(size);
  return tensor;
}

bool may_depend_on_dtype(const Value& result) {
  return has_leaf(result, [](const Value& each) { return each.is<Tensor>() || each.is<Real>(); });
}

}  // namespace

Value Interpreter::as_now_known(const Value& value) {
  const Value now = heap.refinements.current(value);
  return with_bindings(report.sizes, now).value_or(now);
}

// A failure may only mean that a variable has been bound since an operand was made, or could be. It
// stands if the sizes can never agree, or if the rule fails even with those variables unknown.
Result<Value> Interpreter::run_for_any_sizes(Operands given, OpenRule rule) {
  using enum Variables::Verdict;
  SizeTable& sizes = report.sizes;
  const std::optional<Raised> before = raised_;
  variables.aftermath = {};
  Result<Value> result = rule(given);
  const auto varies = [&](const Value& each) { return !varying_sizes_of(sizes, each).empty(); };
  if (result || is_unmodelled(result) || !has_leaf(given, varies)) return result;

  std::optional<Supposition> loosening;
  std::optional<std::pair<Result<Value>, std::optional<Raised>>> exact;
  for (int retry = 0; !result && !is_unmodelled(result); ++retry) {
    auto [verdict, obstacles] = std::exchange(variables.aftermath, {});
    if (retry > 0 && verdict == kCannotBeMet) break;
    if (retry > 0 && !verdict && exact) {
      std::tie(result, raised_) = *exact;
      break;
    }
    if (retry > 0 && !verdict) {
      exact.emplace(result, raised_);
      has_leaf(given, [&](const Value& each) {
        for (const Size& size : varying_sizes_of(sizes, each))
          std::ranges::copy(sizes.variables_in(sizes.resolved(size)),
                            std::back_inserter(obstacles));
        return false;
      });
    }
    if (retry == kMostRetries) return unmodelled();
    if (!obstacles.empty() && !loosening) loosening.emplace(*this);
    for (const SizeTable::Id each : obstacles) sizes.bind(each, Size());
    raised_ = before;
    result =
        rule(changed(heap, given, [&](const Value& each) { return with_bindings(sizes, each); }));
  }
  if (result) variables.take_labels();
  return result;
}

// An open dtype is tried as several, and the answer is what their answers share.
Result<Value> Interpreter::run_for_any_dtype(Operands given, OpenRule rule) {
  using enum DType;
  if (!has_leaf(given, &lacks_dtype)) return run_for_any_sizes(given, rule);
  const std::optional<Raised> before = raised_;
  const auto run_as = [&](DType type, bool is_first) {
    raised_ = before;
    const auto closed = [&](const Value& each) -> std::optional<Value> {
      if (is_some_dtype(each)) return type;
      // The first run has the tensors themselves, since the rule may change them in place.
      if (is_first || !lacks_dtype(each)) return std::nullopt;
      Tensor tensor = *each.as<Tensor>();
      tensor.dtype = type;
      tensor.has_open_dtype = false;
      return tensor;
    };
    return run_for_any_sizes(changed(heap, given, closed), rule);
  };
  const Result<Value> first = run_as(kFloat32, true);
  if (first ? !may_depend_on_dtype(*first) : is_unmodelled(first)) return first;
  const std::optional<Raised> first_raised = raised_;

  std::vector<DType> known;
  has_leaf(given, [&](const Value& each) {
    if (each.is<Tensor>() && !lacks_dtype(each)) known.push_back(each.as<Tensor>()->dtype);
    return false;
  });
  std::optional<Value> shared = first ? std::optional(*first) : std::nullopt;
  std::vector<DType> passed(first ? 1 : 0, kFloat32);
  for (const DType type : {kFloat64, kInt64, known.empty() ? kBool : known[0], kBool}) {
    if (!passed.empty() && type != kFloat64 && type != kInt64) break;
    const Result<Value> other = run_as(type, false);
    if (!other) continue;
    shared = shared ? heap.join(*shared, *other) : *other;
    passed.push_back(type);
  }
  raised_ = shared ? before : first_raised;
  if (!shared) return first.error().code == ErrorCode::kDTypeMismatch ? unmodelled() : first;
  // The one dtype that passed may stand for others that we did not try.
  const auto* tensor = shared->as<Tensor>();
  if (tensor == nullptr || passed != std::vector{tensor->dtype} ||
      std::ranges::contains(known, tensor->dtype))
    return *shared;
  Tensor open = *tensor;
  open.dtype = kFloat32;
  open.has_open_dtype = true;
  return open;
}

Failure Interpreter::need_tensor(const Value& unknown, const Library& library, Need need) {
  const uint32_t identity = unknown.as<Unknown>()->identity;
  if (identity == 0) return unmodelled();
  Value tensor = guessed(unknown, need == Need::kElement ? Use::kElement : Use::kTensor);
  if (tensor.is<Unknown>()) {
    tensor = as_open_tensor(site(), unknown, library);
    if (need == Need::kTensor) heap.refinements.add(unknown, tensor);
  }
  adoption_ = {identity, std::move(tensor)};
  return unmodelled();
}

Result<Value> Interpreter::run_rule(Operands given, OpenRule rule) {
  const auto is_loose = [&](const Value& each) {
    const auto* tensor = each.as<Tensor>();
    if (tensor == nullptr)
      return each.is<Unknown>() || (each.is<Size>() && report.sizes.has_variable(*each.as<Size>()));
    return tensor->is_open() || !varying_sizes_of(report.sizes, each).empty();
  };
  if (!has_leaf(given, is_loose)) return rule(given);
  std::vector<Operand> operands = changed(heap, given, [&](const Value& each) {
    const Value now = heap.refinements.current(each);
    const bool is_same = each.is<Unknown>()
                             ? now.is<Unknown>() && each.as<Unknown>()->identity != 0 &&
                                   now.as<Unknown>()->identity == each.as<Unknown>()->identity
                             : now.as<Tensor>() == each.as<Tensor>();
    return is_same ? std::nullopt : std::optional(heap.refinements.identified(now));
  });
  adoption_.reset();
  Result<Value> result = run_for_any_dtype(operands, rule);
  int adopted = 0;
  for (; !result && adoption_ && adopted < kMostRetries; ++adopted) {
    uint32_t identity = 0;
    Value tensor;
    std::tie(identity, tensor) = *std::exchange(adoption_, std::nullopt);
    operands = changed(heap, operands, [&](const Value& each) {
      const bool is_it = each.is<Unknown>() && each.as<Unknown>()->identity == identity;
      return is_it ? std::optional(tensor) : std::nullopt;
    });
    result = run_for_any_dtype(operands, rule);
  }
  if (adopted == 0 || guesses_ != nullptr) return result;
  // The unknown value may be no tensor after all, so only what we learn of sizes counts.
  const auto* tensor = result ? result->as<Tensor>() : nullptr;
  const bool tells_nothing =
      result ? tensor != nullptr && tensor->has_open_dtype && !tensor->shape &&
                   tensor->last_axes.empty()
             : result.error().code != ErrorCode::kShapeMismatch && !is_unmodelled(result);
  return tells_nothing ? unmodelled() : result;
}

}  // namespace tensorspec::check
