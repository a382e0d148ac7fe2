#include "python/tree.h"

#include <algorithm>

#include "python/statements.h"

namespace tensorspec::python {

Tree::Tree(std::string_view source) : root_(StatementParser(source, *this).parse_module()) {}

const Node* Tree::add(Node::Kind kind, std::string_view span, std::string_view text,
                      Nodes children) {
  // Many nodes' children share one vector, which never grows past its first size.
  constexpr size_t kListLength = 1024;
  if (child_lists_.empty() ||
      child_lists_.back().size() + children.size() > child_lists_.back().capacity())
    child_lists_.emplace_back().reserve(std::max(kListLength, children.size()));
  std::vector<const Node*>& list = child_lists_.back();
  for (const Node* child : children) list.push_back(child);
  return &nodes_.emplace_back(kind, span, text, Nodes(list).last(children.size()));
}

}  // namespace tensorspec::python
