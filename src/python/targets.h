#pragma once

#include <string_view>
#include <vector>

#include "python/tree.h"

namespace tensorspec::python {

// The names that assigning to this would bind: `a` and `b` for `a, (*b, c.d)`.
inline std::vector<std::string_view> names_bound_by(const Node* target) {
  using enum Node::Kind;
  std::vector<std::string_view> names;
  for (std::vector<const Node*> pending = {target}; !pending.empty();) {
    const Node* each = pending.back();
    pending.pop_back();
    if (each == nullptr) continue;
    if (each->is(kName)) names.push_back(each->text);
    if (each->is(kTuple) || each->is(kList) || each->is(kStarred))
      pending.insert(pending.end(), each->children.begin(), each->children.end());
  }
  return names;
}

}  // namespace tensorspec::python
