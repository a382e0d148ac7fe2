#pragma once

#include <deque>
#include <string>
#include <vector>

#include "base/callback.h"
#include "base/result.h"
#include "python/tree.h"

namespace tensorspec::python {

// Whose code it is: the user's, an installed package's, or our model of a library.
enum class Origin : uint8_t { kProject, kInstalled, kModel };

struct SyntaxError {
  const Node* statement;
  Span span;
  Error error;
};

// Gives a name that is not ASCII in Unicode's form NFKC, in which Python compares names.
using Normalize = Callback<std::string(std::string_view name)>;

// A source and its tree. A statement that can't be read is kInvalid, and the rest stand.
class File {
 public:
  File(std::string path, std::string text, Origin origin, Normalize normalize);
  // For text in which every name is ASCII.
  File(std::string path, std::string text, Origin origin);
  // Its spans point at it.
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Origin origin() const { return origin_; }
  [[nodiscard]] Span span() const { return {*this, text_}; }
  [[nodiscard]] size_t line_at(size_t offset) const;
  [[nodiscard]] size_t start_of_line(size_t line) const { return line_starts()[line - 1]; }

  [[nodiscard]] const Node& root() const { return *root_; }
  [[nodiscard]] const std::deque<Node>& nodes() const { return nodes_; }
  // In the source's order.
  [[nodiscard]] std::span<const SyntaxError> errors() const { return errors_; }

  // For the parsers.
  const Node* add(Node::Kind kind, std::string_view span, std::string_view text, Nodes children);
  void add_error(const Node* statement, std::string_view span, Error error) {
    errors_.push_back({statement, {*this, span}, std::move(error)});
  }

 private:
  [[nodiscard]] const std::vector<size_t>& line_starts() const;

  std::string path_;
  std::string text_;
  Origin origin_;
  std::deque<Node> nodes_;
  std::vector<std::vector<const Node*>> child_lists_;
  std::deque<std::string> normalized_names_;
  std::vector<SyntaxError> errors_;
  const Node* root_;
  // Filled at the first question, since most files of a library are never asked.
  mutable std::vector<size_t> line_starts_;
};

}  // namespace tensorspec::python
