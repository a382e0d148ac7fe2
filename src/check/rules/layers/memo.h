#pragma once

#include <map>

#include "check/rules/site.h"

namespace tensorspec::check {

// A training loop runs a model dozens of times, and a deep one would use up the steps. So a block
// whose class has `_is_memoized` is run once for each place, state and type of input. Such a block
// takes one tensor, keeps its first axis, and changes nothing.
class Memo {
 public:
  // The result of `run`, now or from before.
  Result<Value> recall(const Site& site, Object& layer, Operands arguments,
                       Callback<Result<Value>()> run);

 private:
  std::map<std::string, Value> results_;
};

}  // namespace tensorspec::check
