#pragma once

#include <unordered_map>

#include "check/values/value.h"

namespace tensorspec::check {

// What has been learnt of unknown values and open tensors, after they were made. A layer that takes
// one tells its last size, for one. The old value stays where it is held, and is looked up here.
class Refinements {
 public:
  // An unknown value gains an identity, if it has none. Others stay as they are.
  Value identified(Value value);
  [[nodiscard]] Value current(Value value) const;
  [[nodiscard]] bool empty() const { return better_.empty(); }

  void add(const Value& value, const Value& better);
  // This one is not undone.
  void add_for_good(const Value& value, const Value& better);

  [[nodiscard]] size_t count() const { return trail_.size(); }
  // Undoes all that were added after the first so many.
  void keep(size_t count);

 private:
  // The old value is held too, so that its address is not used again.
  std::unordered_map<uintptr_t, std::pair<Value, Value>> better_;
  std::vector<uintptr_t> trail_;
  uint32_t identities_ = 0;
};

// Another value of which as much is known, as each of a list's unknown items is.
Value another_like(const Value& value);

}  // namespace tensorspec::check
