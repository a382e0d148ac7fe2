#pragma once

#include <initializer_list>
#include <optional>
#include <vector>

#include "python/file.h"
#include "python/lexer.h"

namespace tensorspec::python {

// Where the parsers are among the tokens. After a failure it gives only kEnd, so every loop stops
// and no parser needs to check; the statement is then discarded.
class Cursor {
 public:
  // `source` is the file's text, or a part of it.
  Cursor(std::string_view source, File& file) : file_(file), tokens_(tokenize(source)) {}

 protected:
  struct Fault {
    Error error;
    std::string_view span;
    size_t position;
    // The brackets that were open.
    std::vector<size_t> brackets;
  };

  // kEnd also at the end of a statement's line.
  [[nodiscard]] const Token& peek(size_t ahead = 0) const;
  const Token& take();
  bool eat(std::string_view spelling);
  void expect(std::string_view spelling);
  // Take the bracket, which must come next.
  void open();
  void close(std::string_view bracket);

  void expected(std::string_view what);
  void fail(ErrorCode code, std::string_view span, std::string_view message,
            std::string_view help = {});

  // From the start of `first` to the end of the last token taken.
  [[nodiscard]] std::string_view since(std::string_view first) const;
  const Node* make(Node::Kind kind, std::string_view first, std::string_view text, Nodes children);
  const Node* make(Node::Kind kind, std::string_view first, std::string_view text = {},
                   std::initializer_list<const Node*> children = {});

  File& file_;
  std::vector<Token> tokens_;
  size_t position_ = 0;
  // The token that starts the line being read.
  size_t line_start_ = 0;
  std::vector<size_t> brackets_;
  std::optional<Fault> fault_;
};

}  // namespace tensorspec::python
