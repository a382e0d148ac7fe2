#pragma once

#include <map>

#include "base/text.h"
#include "check/rules/runtime.h"

namespace tensorspec::check {

// What the program does with a value.
enum class Use : uint8_t {
  kSize,
  kSizes,
  kOperand,
  kElement,
  kCondition,
  kItems,
  kTensor,
  kTestOfType
};

// How well guesses suit a model, even if it passes. A fixed batch or a sequence without a batch is
// strained, and an image without one is unreasonable.
enum class Fit : uint8_t { kNatural, kStrained, kUnreasonable };

// The arguments and the inputs that one attempt at an uncalled model makes up. Each starts as an
// unknown value, and its first use decides what it is. Where that leaves a choice, such as a
// tensor's rank, another attempt may choose otherwise.
class Guesses {
 public:
  enum class Role : uint8_t { kMainInput, kInput, kArgument };

  struct Choice {
    enum class Kind : uint8_t { kAxes, kDType, kForm, kSizes };

    Kind kind;
    std::string path;
    size_t taken;
    size_t count;
  };
  // By key. What is not listed takes its first option.
  using Plan = std::map<std::string, size_t>;
  static std::string key_of(Choice::Kind kind, std::string_view path) {
    return cat(std::to_underlying(kind), path);
  }

  // With no plan, nothing is assumed but that an argument which is used as a size is one.
  Guesses(Runtime& runtime, const Library& library, const Plan* plan, const Loss& cause)
      : runtime_(runtime), library_(&library), plan_(plan), cause_(cause) {}

  Value make(std::string_view name, Role role);
  [[nodiscard]] bool has(const Value& value) const;

  // These give any value that is no guess back as it is. `hint` is the other operand, the names of
  // the axes that a layer takes, or the number of items.
  Value used_as(Use use, const Value& value, const Value& hint = {});
  Value for_layer(const Value& value, const Value& axes);
  // These are for a guess.
  Value attribute(const Value& value, std::string_view name);
  Value item(const Value& value, const Value& index);

  // "`x` is float32[batch, 3] and `depth` is 2".
  [[nodiscard]] std::string described() const;
  [[nodiscard]] bool has_fixed_batch() const;
  // Whether an input other than the main one was first used on that line, so may well be wrong.
  [[nodiscard]] bool is_untested_at(Span span) const;
  [[nodiscard]] bool is_blind() const { return plan_ == nullptr; }
  [[nodiscard]] const Loss& cause() const { return cause_; }
  [[nodiscard]] const std::vector<Choice>& choices() const { return choices_; }
  void use_library(const Library& library) { library_ = &library; }

  Fit fit = Fit::kNatural;

 private:
  struct Guess {
    Value value;
    // "config.n_embd", and "n_embd".
    std::string path;
    std::string_view name;
    Role role;
  };

  [[nodiscard]] const Guess* find(const Value& value) const;
  Value make(std::string path, std::string_view name, Role role);
  Value part_of(const Guess& whole, std::string_view step, std::string_view name, bool is_first);
  size_t choose(Choice::Kind kind, const Guess& guess, size_t count);
  Value become(const Guess& guess, Value value);
  Size size_named(std::string_view name, Variables::Kind kind);

  Value number(const Guess& guess);
  Value sizes(const Guess& guess);
  Value list(const Guess& guess, size_t count);
  Value tensor(const Guess& guess, const Value& hint);

  Runtime& runtime_;
  const Library* library_;
  const Plan* plan_;
  const Loss& cause_;
  std::map<uint32_t, Guess> guesses_;
  std::vector<Choice> choices_;
  std::optional<Size> batch_;
  Span latest_use_;
};

}  // namespace tensorspec::check
