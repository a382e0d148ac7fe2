#pragma once

// Gives each int and each tensor its Derivation. The rules know nothing of this: a result's sizes
// are matched to those of the operands. Only a run that follows a diagnostic pays for it.

#include <array>
#include <deque>
#include <unordered_map>

#include "check/values/derivation.h"
#include "check/values/object.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::check {

struct Function;

// One step of the program, and what it gave.
struct Traced {
  // The operator, the subscript or the attribute. Null for a function.
  const Node* syntax;
  // The user's operation that it runs for.
  const Node* node;
  const Function* function;
  std::string_view name;
  Operands operands;
};

// What the latest failure was about.
struct Clash {
  // The two sizes that differ, if that is the fault.
  std::array<const Derivation*, 2> sides = {};
  // The tensors that the rule had, or that those sizes were read from.
  std::vector<const Derivation*> tensors;
  // For a reshape, the sizes that it was given.
  std::vector<const Derivation*> new_shape;
};

class Tracer {
 public:
  explicit Tracer(SizeTable& sizes) : sizes_(sizes) {}

  void start() { is_on_ = true; }
  [[nodiscard]] bool is_on() const { return is_on_ && all_.size() < kMostDerivations; }

  // The user's expression has given this value.
  void read(Value& value, const Node& node, const Object& scope);
  void follow(const Traced& step, Result<Value>& result);
  static void pass(const Operand& argument, std::string_view parameter, Span call);
  // A layer is about to be made with these, in the user's `call`. A size that a library has chosen
  // begins there.
  std::vector<Operand> construct(Operands arguments, const python::Node* call);
  // A layer is about to be called on these.
  static void feed(Operands arguments, bool is_whole_model);

  // These two are for the rule that is running.
  void note_clash(const Size& a, const Size& b);
  void note_window(size_t first_axis, size_t count);

  void forget_clash() { clash_ = {}; }
  Clash take_clash() { return std::exchange(clash_, {}); }
  [[nodiscard]] bool has_run_once(const Node& node) const;

 private:
  static constexpr size_t kMostDerivations = 200'000;

  struct Sources;
  using Axes = std::vector<Derivation*>;

  Derivation* make(Derivation derivation);
  Derivation* of_int(const Value& value);
  Derivation* of_tensor(const Value& value, const Node* node);
  Sources sources_of(const Traced& step);
  Derivation* derive_int(const Traced& step, const Sources& sources, const Size& size);
  Derivation* derive_tensor(const Traced& step, const Sources& sources, const Tensor& tensor);
  void derive_items(const Traced& step, const Sources& sources, std::span<Value> items);
  void place_windows(const Traced& step, const Sources& sources, std::span<const Size> sizes,
                     Axes& axes);
  void place_reshaped(const Traced& step, const Sources& sources, std::span<const Size> sizes,
                      Axes& axes);
  void place_rest(const Traced& step, const Sources& sources, std::span<const Size> sizes,
                  Axes& axes);
  void find_clash(const Traced& step, const Sources& sources);
  bool has_size(const Derivation& derivation, const Size& size);

  SizeTable& sizes_;
  bool is_on_ = false;
  std::deque<Derivation> all_;
  std::unordered_map<const Node*, int> evaluations_;
  // The latest tensors whose sizes were asked for, apart from weights.
  std::deque<const Derivation*> measured_;
  // That of the attribute which has just been looked up.
  const Object* owner_ = nullptr;
  std::optional<std::array<Size, 2>> clashing_;
  std::optional<std::pair<size_t, size_t>> window_;
  Clash clash_;
};

}  // namespace tensorspec::check
