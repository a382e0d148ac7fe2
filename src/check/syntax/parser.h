#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "check/syntax/lexer.h"
#include "check/syntax/statement.h"

namespace tensorspec::check {

// Reads a program one statement at a time. A statement that can't be read comes back as kInvalid,
// and reading resumes with the next line that looks like the start of one.
class Parser {
 public:
  explicit Parser(std::string_view source) : tokens_(tokenize(source)) {}

  // Empty at the end.
  std::optional<Statement> next();

 private:
  [[nodiscard]] size_t find_restart(size_t start) const;
  [[nodiscard]] Target names_assigned(size_t start, size_t end) const;

  std::vector<Token> tokens_;
  size_t position_ = 0;
};

}  // namespace tensorspec::check
