#include "python/file.h"

#include <algorithm>

#include "base/text.h"
#include "python/statements.h"

namespace tensorspec::python {
namespace {

bool is_named(const Node& node) {
  using enum Node::Kind;
  return node.is(kName) || node.is(kAttribute) || node.is(kKeyword) || node.is(kAlias) ||
         node.is(kImport);
}

}  // namespace

File::File(std::string path, std::string text, Origin origin)
    : path_(std::move(path)),
      text_(std::move(text)),
      origin_(origin),
      root_(StatementParser(text_, *this).parse_module()) {}

File::File(std::string path, std::string text, Origin origin, Normalize normalize)
    : File(std::move(path), std::move(text), origin) {
  if (std::ranges::all_of(text_, is_ascii)) return;
  for (Node& node : nodes_) {
    if (is_named(node) && !std::ranges::all_of(node.text, is_ascii))
      node.text = normalized_names_.emplace_back(normalize(node.text));
  }
}

const Node* File::add(Node::Kind kind, std::string_view span, std::string_view text,
                      Nodes children) {
  // Many nodes' children share one vector, which never grows past its first size.
  constexpr size_t kListLength = 1024;
  if (child_lists_.empty() ||
      child_lists_.back().size() + children.size() > child_lists_.back().capacity())
    child_lists_.emplace_back().reserve(std::max(kListLength, children.size()));
  std::vector<const Node*>& list = child_lists_.back();
  for (const Node* child : children) list.push_back(child);
  return &nodes_.emplace_back(kind, Span(*this, span), text, Nodes(list).last(children.size()));
}

const std::vector<size_t>& File::line_starts() const {
  if (!line_starts_.empty()) return line_starts_;
  line_starts_.push_back(0);
  for (size_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n'))
      line_starts_.push_back(at + 1);
  }
  return line_starts_;
}

size_t File::line_at(size_t offset) const {
  return std::ranges::upper_bound(line_starts(), offset) - line_starts().begin();
}

}  // namespace tensorspec::python
