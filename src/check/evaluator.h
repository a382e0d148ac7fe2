#pragma once

#include <span>
#include <string_view>
#include <unordered_map>

#include "check/report.h"
#include "check/syntax/statement.h"
#include "check/value.h"

namespace tensorspec::check {

// Evaluates expressions over types. An error becomes a diagnostic and a Poison value.
class Evaluator {
 public:
  explicit Evaluator(Report& report);

  Operand evaluate(const Expression& expression);

  [[nodiscard]] const Value* find(std::string_view name) const;
  void bind(std::string_view name, Value value) { scope_.insert_or_assign(name, std::move(value)); }

  // A statement that could not be read mentions the name, so it is not reported as undefined.
  void excuse(std::string_view name);

  Value or_poison(Result<Value> result, std::string_view span,
                  std::span<const Operand> operands = {});

  // Work and output are metered, so that a short program can't ask for a great deal of either.
  bool spend(size_t amount, std::string_view span);
  [[nodiscard]] bool can_go_on() const { return !gave_up_; }

 private:
  Result<Value> apply(const Node& node, std::span<const Operand> operands);
  Result<Value> look_up(std::string_view name);
  void give_up(std::string_view reason, std::string_view span);

  Report& report_;
  std::unordered_map<std::string_view, Value> scope_;
  size_t spent_ = 0;
  bool gave_up_ = false;
};

}  // namespace tensorspec::check
