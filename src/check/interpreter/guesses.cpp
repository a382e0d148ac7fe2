#include "check/interpreter/guesses.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "check/workspace/real_names.h"

namespace tensorspec::check {
namespace {

using Names = std::vector<std::string_view>;

// The likeliest first.
constexpr std::array<size_t, 5> kRanks = {2, 4, 3, 1, 5};
constexpr std::array<size_t, 4> kLengths = {2, 3, 4, 1};
constexpr size_t kLongestPath = 80;

Names usual_axes(const Library& library, size_t rank, bool holds_ids) {
  if (rank == 1) return {"batch"};
  if (rank == 2) return {"batch", holds_ids ? "seq" : "features"};
  if (rank == 3) return {"batch", "seq", "features"};
  Names names = {"batch", "height", "width"};
  if (rank == 5) names.insert(names.begin() + 1, "depth");
  names.insert(library.has_channels_first ? names.begin() + 1 : names.end(), "channels");
  return names;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && is_name_start(text[0]) && std::ranges::all_of(text, is_name_part);
}

}  // namespace

const Guesses::Guess* Guesses::find(const Value& value) const {
  const auto found = guesses_.find(value.is<Unknown>() ? value.as<Unknown>()->identity : 0);
  return found == guesses_.end() ? nullptr : &found->second;
}

bool Guesses::has(const Value& value) const { return find(value) != nullptr; }

Value Guesses::make(std::string_view name, Role role) { return make(cat(name), name, role); }

Value Guesses::make(std::string path, std::string_view name, Role role) {
  const Value value = runtime_.heap.refinements.identified(Value().because(&cause_));
  if (path.size() <= kLongestPath && (role == Role::kArgument || !is_blind()))
    guesses_[value.as<Unknown>()->identity] = {value, std::move(path), name, role};
  return value;
}

Value Guesses::part_of(const Guess& whole, std::string_view step, std::string_view name,
                       bool is_first) {
  std::string path = cat(whole.path, step);
  runtime_.heap.spend(guesses_.size() / 4);
  for (const auto& [identity, each] : guesses_) {
    if (each.path == path) return runtime_.heap.refinements.current(each.value);
  }
  return make(std::move(path), *runtime_.heap.text(cat(name)).text(),
              whole.role == Role::kMainInput && !is_first ? Role::kInput : whole.role);
}

size_t Guesses::choose(Choice::Kind kind, const Guess& guess, size_t count) {
  if (is_blind()) return 0;
  const auto planned = plan_->find(key_of(kind, guess.path));
  const size_t taken = planned == plan_->end() ? 0 : planned->second % count;
  const auto is_it = [&](const Choice& each) {
    return each.kind == kind && each.path == guess.path;
  };
  if (std::ranges::none_of(choices_, is_it)) choices_.push_back({kind, guess.path, taken, count});
  return taken;
}

Value Guesses::become(const Guess& guess, Value value) {
  runtime_.heap.refinements.add_for_good(guess.value, value);
  return value;
}

Size Guesses::size_named(std::string_view name, Variables::Kind kind) {
  // No two variables share a place, so none share a name.
  return runtime_.variables.make({runtime_, Span::words(*runtime_.heap.text(cat(name)).text())},
                                 name, kind);
}

Value Guesses::number(const Guess& guess) {
  // What holds for every value must not rest on a count of layers that we chose.
  return become(guess, size_named(guess.name, is_blind() ? Variables::Kind::kAny
                                                         : Variables::Kind::kGuessedArgument));
}

// One size, the shape of an item of data, or something else again.
Value Guesses::sizes(const Guess& guess) {
  if (is_blind()) return guess.value;
  const size_t option = choose(Choice::Kind::kSizes, guess, 5);
  if (option == 0) return number(guess);
  if (option == 4) return guess.value;
  Names names = usual_axes(*library_, kRanks[option - 1], false);
  Contents shape;
  for (const std::string_view name : std::span(names).subspan(1))
    shape.values.emplace_back(size_named(name, Variables::Kind::kGuessedAxis));
  return become(guess, runtime_.heap.make(Object::kShape, std::move(shape)));
}

Value Guesses::list(const Guess& guess, size_t count) {
  Contents items;
  for (size_t i = 0; i < count; ++i)
    items.values.push_back(part_of(guess, cat("[", i, "]"), cat(guess.name, "_", i), i == 0));
  return become(guess, runtime_.heap.make(Object::kList, std::move(items)));
}

Value Guesses::tensor(const Guess& guess, const Value& hint) {
  const bool has_hint = hint.items() != nullptr || (hint.is<Tensor>() && hint.as<Tensor>()->shape);
  const size_t first_axes = guess.role == Role::kInput ? 2 : 1;
  size_t option =
      choose(Choice::Kind::kAxes, guess, kRanks.size() * first_axes + (has_hint ? 1 : 0));
  const DType dtype =
      std::array{runtime_.modes.default_float, library_->usual_integer, DType::kBool,
                 DType::kFloat64, DType::kFloat16}[choose(Choice::Kind::kDType, guess, 5)];
  if (guess.role == Role::kInput && runtime_.operation() != nullptr)
    latest_use_ = runtime_.operation()->span;
  Tensor made{.dtype = dtype, .shape = Dims(), .library = library_};
  Names names;
  if (has_hint && option == 0) {
    if (hint.is<Tensor>()) return become(guess, made.with(hint.as<Tensor>()->shape));
    for (const Value& name : *hint.items()) {
      if (name.text() != "...")
        names.push_back(is_identifier(name.text().value_or("")) ? *name.text() : "size");
    }
  } else {
    option -= has_hint ? 1 : 0;
    names = usual_axes(*library_, kRanks[option % kRanks.size()], is_integer(dtype));
    if (option >= kRanks.size()) names[0] = "count";
  }
  for (const std::string_view name : names) {
    if (name == "batch" && !batch_) batch_ = size_named(name, Variables::Kind::kGuessedBatch);
    made.shape->push_back(runtime_.report.sizes.to_dim(
        name == "batch" ? *batch_ : size_named(name, Variables::Kind::kGuessedAxis)));
  }
  return become(guess, std::move(made));
}

Value Guesses::used_as(Use use, const Value& value, const Value& hint) {
  Value now = runtime_.heap.refinements.current(value);
  const Guess* guess = find(now);
  if (guess == nullptr) return now;
  const bool is_argument = guess->role == Role::kArgument;
  const bool is_main = guess->role == Role::kMainInput;
  switch (use) {
    case Use::kSize:
      return is_main ? now : number(*guess);
    case Use::kSizes:
      return is_main ? now : sizes(*guess);
    case Use::kTestOfType:
      return is_argument ? sizes(*guess) : tensor(*guess, {});
    case Use::kCondition:
      return is_argument && !is_blind() ? Value(Boolean{true}) : now;
    case Use::kElement:
      // What a function on tensors takes may be a tensor, even if it is a builder's argument.
      if (is_argument && (is_blind() || choose(Choice::Kind::kForm, *guess, 2) == 1)) return now;
      if (is_argument && runtime_.operation() != nullptr) latest_use_ = runtime_.operation()->span;
      [[fallthrough]];
    case Use::kOperand:
      if (is_argument || (!is_main && choose(Choice::Kind::kForm, *guess, 2) == 1))
        return number(*guess);
      [[fallthrough]];
    case Use::kTensor:
      return is_argument ? now : tensor(*guess, hint);
    case Use::kItems:
      break;
  }
  if (is_blind()) return now;
  if (const auto count = hint.plain_integer()) return list(*guess, *count);
  const size_t option =
      choose(Choice::Kind::kForm, *guess, kLengths.size() + (is_argument ? 0 : 1));
  if (is_argument) return list(*guess, kLengths[option]);
  return option == 0 ? tensor(*guess, {}) : list(*guess, kLengths[option - 1]);
}

Value Guesses::for_layer(const Value& value, const Value& axes) {
  const Guess* guess = is_blind() ? nullptr : find(value);
  return guess == nullptr ? value : tensor(*guess, axes);
}

Value Guesses::attribute(const Value& value, std::string_view name) {
  const Guess& guess = *find(value);
  const bool is_tensors = guess.role != Role::kArgument && !name.starts_with('_') &&
                          name != "values" && really_has(cat(library_->module, ".Tensor"), name);
  return is_tensors ? tensor(guess, {}) : part_of(guess, cat(".", name), name, true);
}

Value Guesses::item(const Value& value, const Value& index) {
  const Guess& guess = *find(value);
  if (const auto key = index.text())
    return part_of(guess, cat("[", quoted(*key), "]"), is_identifier(*key) ? *key : guess.name,
                   true);
  const auto place = index.plain_integer();
  if (guess.role != Role::kArgument || !place) return value;
  return part_of(guess, cat("[", *place, "]"),
                 cat(guess.name, *place < 0 ? "_last" : cat("_", *place)), true);
}

bool Guesses::has_fixed_batch() const {
  return batch_ && !(runtime_.report.sizes.resolved(*batch_) - *batch_).is(0);
}

bool Guesses::is_untested_at(Span span) const {
  return latest_use_.file() == span.file() && latest_use_.line() == span.line();
}

std::string Guesses::described() const {
  constexpr size_t kMostDescribed = 6;
  SizeTable& sizes = runtime_.report.sizes;
  std::vector<std::string> inputs;
  std::vector<std::string> arguments;
  for (const Guess& guess : std::views::values(guesses_)) {
    const Value value = runtime_.heap.refinements.current(guess.value);
    const auto said = [&](std::string_view what) {
      return cat(backticked(guess.path), " is ", what);
    };
    if (const auto* tensor = value.as<Tensor>(); tensor != nullptr && tensor->shape)
      inputs.push_back(said(describe(tensor->with(sizes.shown(tensor->shape)))));
    if (const auto* size = value.as<Size>()) {
      if (const auto plain = sizes.resolved(*size).value()) arguments.push_back(said(cat(*plain)));
    }
    if (value.items() != nullptr) arguments.push_back(said(describe(value)));
  }
  for (std::string& each : arguments) inputs.push_back(std::move(each));
  inputs.resize(std::min(inputs.size(), kMostDescribed));
  return join(inputs, " and ", std::identity());
}

}  // namespace tensorspec::check
