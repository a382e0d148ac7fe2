#pragma once

#include "python/expressions.h"

namespace tensorspec::python {

// A line that is indented for no reason is let pass, since pasted code often is.
class StatementParser : ExpressionParser {
 public:
  using ExpressionParser::ExpressionParser;

  const Node* parse_module();

 private:
  // The lines that are indented further than `outer`.
  const Node* parse_lines(int64_t outer);
  void parse_line(List& statements);
  void parse_simple_statements(List& statements);
  const Node* parse_simple();
  const Node* parse_assignment();
  const Node* parse_import();
  std::string_view parse_dotted_name();

  // Null if no compound statement starts here.
  const Node* parse_compound();
  // From its colon.
  const Node* parse_body();
  // Moves to the next line if it starts with `keyword`, under the statement at `indent`.
  bool eat_clause(std::string_view keyword, uint32_t indent);
  const Node* parse_clause(std::string_view keyword, uint32_t indent);
  const Node* parse_if();
  const Node* parse_loop(std::string_view first);
  const Node* parse_with(std::string_view first);
  const Node* parse_try();
  [[nodiscard]] bool starts_match() const;
  const Node* parse_match();
  const Node* parse_definition();
  void skip_type_parameters();
  [[nodiscard]] size_t closing_bracket(size_t opening) const;

  // annotations.cpp: declarations in comments, such as `# x: float32[batch, 3]`.
  void parse_line_with_comments(List& statements);
  // Null if the line is no such comment.
  const Node* parse_declaration_in(std::string_view line);
  [[nodiscard]] std::string_view gap_before_token() const;

  // recovery.cpp: turns the fault in the statement at `start` into a node, and moves past it.
  const Node* recover(size_t start);
  [[nodiscard]] size_t find_restart(size_t start) const;

  int open_blocks_ = 0;
};

}  // namespace tensorspec::python
