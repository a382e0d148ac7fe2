// Joining two values: keeping what is true whichever branch the program took.

#include <algorithm>

#include "check/values/heap.h"

namespace tensorspec::check {
namespace {

using enum Object::Kind;

// This limit stops lists that hold themselves, or that grow a level each time round a loop.
constexpr int kDeepestJoin = 6;

bool same_sizes(const Size& a, const Size& b) { return a.unknown() || (a - b).is(0); }

bool fits(const Tensor& general, const Tensor& other) {
  const auto covers = [](Dim a, Dim b) { return a.unknown() || a == b; };
  const DimSpan own = general.known_axes();
  const DimSpan theirs = other.known_axes();
  const bool has_shape =
      (general.shape ? other.shape && own.size() == theirs.size() : own.size() <= theirs.size()) &&
      std::ranges::equal(own, theirs.last(own.size()), covers);
  const bool has_dtype =
      general.has_open_dtype || (!other.has_open_dtype && general.dtype == other.dtype);
  const bool has_layout =
      general.layout.is_contiguous
          ? other.layout.is_contiguous
          : general.layout.strides.empty() ||
                std::ranges::equal(general.layout.strides, other.layout.strides, same_sizes);
  return has_shape && has_dtype && has_layout && (!general.real || general.real == other.real) &&
         (other.is_variable || !general.is_variable) &&
         (!general.classes || general.classes == other.classes) &&
         (!general.is_symbolic() || general.provenance.step == nullptr ||
          general.provenance == other.provenance) &&
         (!general.contents ||
          (other.contents && std::ranges::equal(*general.contents, *other.contents, same_sizes)));
}

Tensor join_tensors(const Tensor& a, const Tensor& b) {
  const DimSpan own = a.known_axes();
  const DimSpan theirs = b.known_axes();
  Dims axes(std::min(own.size(), theirs.size()));
  for (size_t i = 0; i < axes.size(); ++i) {
    if (own.last(axes.size())[i] == theirs.last(axes.size())[i]) axes[i] = own.last(axes.size())[i];
  }
  Tensor joined = a.with(b.shape && a.rank() == b.rank() ? a.shape : Shape()).with_axes(axes);
  joined.has_open_dtype = a.has_open_dtype || b.has_open_dtype || a.dtype != b.dtype;
  if (joined.has_open_dtype) joined.dtype = DType::kFloat32;
  joined.is_variable = a.is_variable && b.is_variable;
  joined.layout.is_contiguous = a.layout.is_contiguous && b.layout.is_contiguous;
  joined.history.ends_in_new_axis = a.history.ends_in_new_axis || b.history.ends_in_new_axis;
  return joined;
}

// The objects that it may be. Empty if they are not known.
std::span<const Value> choices_of(const Value& value) {
  if (value.object() != nullptr) return {&value, 1};
  const Object* choices = value.is<Unknown>() ? value.as<Unknown>()->choices : nullptr;
  return choices == nullptr ? std::span<const Value>() : choices->contents.values;
}

bool is_among(const Value& value, std::span<const Value> choices) {
  const auto is_listed = [&](const Value& each) {
    return std::ranges::contains(choices, each.object(), &Value::object);
  };
  return !choices_of(value).empty() && std::ranges::all_of(choices_of(value), is_listed);
}

// For two values of one type that are not objects. Empty if `b` fits `a`.
std::optional<Value> widen(const Value& a, const Value& b) {
  if (const auto* tensor = a.as<Tensor>()) {
    if (tensor->library != b.as<Tensor>()->library) return Unknown{};
    return fits(*tensor, *b.as<Tensor>())
               ? std::nullopt
               : std::optional<Value>(join_tensors(*tensor, *b.as<Tensor>()));
  }
  if (equals(a, b) == true) return std::nullopt;
  if (const auto* size = a.as<Size>())
    return size->unknown() ? std::nullopt : std::optional<Value>(Size());
  if (const auto* flag = a.as<Boolean>())
    return flag->value ? std::optional<Value>(Boolean{}) : std::nullopt;
  if (const auto* real = a.as<Real>())
    return real->value ? std::optional<Value>(Real{}) : std::nullopt;
  if (a.is<Text>()) return a.text() ? std::optional<Value>(kSomeText) : std::nullopt;
  return Unknown{a.is<DType>() ? kSomeDType : ""};
}

bool may_be_tensor(const Value& value) {
  return value.is<Tensor>() || (value.is<Unknown>() && value.as<Unknown>()->may_be_tensor);
}

// The keys that a dict may lack, if it is one or the other. Empty unless all their keys are listed.
std::optional<std::vector<Value>> optional_keys_of(const Contents& joined, const Contents& a,
                                                   const Contents& b) {
  constexpr size_t kMostKeys = 64;
  if ((a.is_open && !a.optional_keys) || (b.is_open && !b.optional_keys) ||
      joined.keys.size() > kMostKeys)
    return std::nullopt;
  std::vector<Value> keys;
  for (const Value& key : joined.keys) {
    const auto is_it = [&](const Value& each) { return equals(each, key) == true; };
    const auto surely_has = [&](const Contents& side) {
      return std::ranges::any_of(side.keys, is_it) &&
             !(side.optional_keys && std::ranges::any_of(*side.optional_keys, is_it));
    };
    if (!surely_has(a) || !surely_has(b)) keys.push_back(key);
  }
  return keys;
}

// For an instance that is one or the other: marks the tensors and layers that only one has. Says
// whether there were any new ones.
[[gnu::noinline, clang::minsize]] bool mark_optional_names(Contents& joined, const Contents& a,
                                                           const Contents& b) {
  bool is_news = false;
  for (size_t i = 0; i < joined.names.size(); ++i) {
    const auto [name, value] = std::tie(joined.names[i], joined.values[i]);
    const bool matters =
        value.is<Tensor>() || (value.object() != nullptr && value.object()->is_layer());
    if ((matters && (i >= a.names.size() || !std::ranges::contains(b.names, name))) ||
        (b.optional_keys && std::ranges::contains(*b.optional_keys, name, &Value::text)))
      is_news = joined.make_optional(name) || is_news;
  }
  return is_news;
}

}  // namespace

Value Heap::join(const Value& a, const Value& b, const Loss* cause) {
  cause_of_join_ = cause;
  joined_weights_.clear();
  return join_values(a, b);
}

Value Heap::one_of(std::span<const Value> objects, const Loss* cause) {
  constexpr size_t kMostChoices = 8;
  std::vector<Value> choices;
  for (const Value& each : objects) {
    if (choices.size() <= kMostChoices && !is_among(each, choices)) choices.push_back(each);
  }
  const bool are_few = choices.size() <= kMostChoices;
  for (const Value& each : objects) {
    // Whichever it is may be called or moved without our seeing it.
    if (!are_few && each.object()->is(kMethod)) forget(each, cause);
    if (each.object()->is_layer()) forget_devices(each);
  }
  Object* listed = are_few ? make(kTuple, {.values = std::move(choices)}) : nullptr;
  return Value(Unknown{.choices = listed}).because(cause);
}

Value Heap::join_values(const Value& first, const Value& second) {
  spend(1);
  if (first.object() != nullptr && second.object() != nullptr)
    return join_objects(*first.object(), *second.object());
  Value a = refinements.current(first);
  const Value b = refinements.current(second);
  if (!choices_of(a).empty() && !choices_of(b).empty() && !is_among(b, choices_of(a))) {
    has_lost_ = true;
    std::vector<Value> all(choices_of(a).begin(), choices_of(a).end());
    all.insert(all.end(), choices_of(b).begin(), choices_of(b).end());
    return one_of(all, cause_of_join_);
  }
  std::optional<Value> wider = Value();
  if (const auto* unknown = a.as<Unknown>()) {
    const bool covers = unknown->choices == nullptr || is_among(b, choices_of(a));
    if (covers && (unknown->may_be_tensor || !may_be_tensor(b))) {
      if (b.is<Unknown>() && b.as<Unknown>()->identity == unknown->identity &&
          b.as<Unknown>()->shape == unknown->shape)
        return a;
      // It is no longer that very value, which need not make a loop go round again.
      has_lost_ = has_lost_ || unknown->shape != nullptr;
      has_forgotten_identity_ = has_forgotten_identity_ || unknown->identity != 0;
      return Value(
                 Unknown{unknown->path, unknown->choices, unknown->wrapped, unknown->may_be_tensor})
          .because(a.cause());
    }
  } else if (a.has_type_of(b)) {
    wider = widen(a, b);
  }
  // Of two open tensors, what is later learnt of one need not hold for the other.
  if (!wider) return a.as<Tensor>() == b.as<Tensor>() ? a : join_devices(another_like(a), a, b);
  has_lost_ = true;
  if (wider->is<Unknown>() && (may_be_tensor(a) || may_be_tensor(b)))
    wider = Unknown{.may_be_tensor = true};
  const Loss* own = cause_among(std::array{Operand{a}, Operand{b}});
  return join_devices(wider->because(own != nullptr ? own : cause_of_join_), a, b);
}

// A tensor that may have been moved keeps all else that is known of it.
Value Heap::join_devices(const Value& joined, const Value& a, const Value& b) {
  if (!joined.is<Tensor>()) return joined;
  const auto [x, y] = std::array{a.as<Tensor>(), b.as<Tensor>()};
  const Device device =
      either(x->device, y->device, cause_of_join_ != nullptr && cause_of_join_ == gpu_availability);
  const bool needs_gradient = x->needs_gradient && y->needs_gradient;
  const Tensor& known = *joined.as<Tensor>();
  if (known.device == device && known.needs_gradient == needs_gradient) return joined;
  has_lost_ = true;
  Tensor placed = known;
  placed.device = device;
  placed.needs_gradient = needs_gradient;
  Value result = Value(std::move(placed)).because(joined.cause());
  if (!known.is_variable) return result;
  return joined_weights_.try_emplace({a.shared_tensor(), b.shared_tensor()}, result).first->second;
}

Value Heap::join_objects(Object& a, Object& b) {
  if (&a == &b) return &a;
  const bool is_alike =
      a.kind == b.kind &&
      (a.is_collection() ||
       (a.is(kInstance) && a.parent->inherit("__compares_by_identity__") == nullptr)) &&
      (a.parent == b.parent || a.is_sequence());
  if (!is_alike || join_depth_ == kDeepestJoin || is_exhausted()) {
    has_lost_ = true;
    const bool are_code_or_instances = a.kind >= kClass && b.kind >= kClass;
    if (are_code_or_instances) return one_of(std::array<Value, 2>{&a, &b}, cause_of_join_);
    for (Object* each : {&a, &b}) {
      if (each->is_layer()) forget_devices(each);
    }
    return Value().because(cause_of_join_);
  }
  const bool had_lost = std::exchange(has_lost_, false);
  const bool had_forgotten = std::exchange(has_forgotten_identity_, false);
  ++join_depth_;
  Contents joined = join_contents(a.kind, a.contents, b.contents);
  --join_depth_;
  Object* result =
      has_lost_ || has_forgotten_identity_ ? make(a.kind, std::move(joined), a.parent) : &a;
  has_forgotten_identity_ = has_forgotten_identity_ || had_forgotten;
  result->definition = a.definition;
  has_lost_ = has_lost_ || had_lost;
  return result;
}

std::vector<Value> Heap::samples_of(const Contents& a, const Contents& b) {
  std::vector<Value> samples;
  for (const Contents* contents : {&a, &b}) {
    for (const Value& item : contents->values)
      samples = {samples.empty() ? item : join_values(samples[0], item)};
  }
  return samples;
}

// A name that only one way binds has that way's value, since using it would fail on the other.
void Heap::join_entries(Contents& joined, const Contents& other) {
  const size_t own = joined.values.size();
  for (size_t i = 0; i < other.values.size(); ++i) {
    const auto is_it = [&](size_t at) {
      return other.keys.empty() ? joined.names[at] == other.names[i]
                                : equals(joined.keys[at], other.keys[i]) == true;
    };
    size_t at = i < own && is_it(i) ? i : 0;
    for (; at < own && !is_it(at); ++at) spend(1);
    if (at < own) {
      joined.values[at] = join_values(joined.values[at], other.values[i]);
      continue;
    }
    has_lost_ = true;
    if (other.keys.empty()) joined.names.push_back(other.names[i]);
    if (!other.keys.empty()) joined.keys.push_back(other.keys[i]);
    joined.values.push_back(other.values[i]);
  }
}

Contents Heap::join_contents(Object::Kind kind, const Contents& a, const Contents& b) {
  Contents joined = a;
  const bool has_entries = kind == kDict || kind > kRange;
  if (has_entries) join_entries(joined, b);
  const bool differs =
      a.values.size() != b.values.size() || joined.values.size() != a.values.size();
  joined.is_open = a.is_open || b.is_open || (kind <= kIterator && differs);
  has_lost_ = has_lost_ || joined.is_open != a.is_open;
  if (joined.is_open && joined.cause == nullptr)
    joined.cause = b.cause != nullptr ? b.cause : cause_of_join_;
  if (joined.is_open && kind == kDict) joined.optional_keys = optional_keys_of(joined, a, b);
  if (kind == kInstance && (differs || b.optional_keys) && mark_optional_names(joined, a, b))
    has_lost_ = true;
  if (has_entries) return joined;
  if (joined.is_open) return {.values = samples_of(a, b), .is_open = true, .cause = joined.cause};
  for (size_t i = 0; i < joined.values.size(); ++i)
    joined.values[i] = join_values(a.values[i], b.values[i]);
  return joined;
}

}  // namespace tensorspec::check
