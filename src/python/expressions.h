#pragma once

#include "python/cursor.h"

namespace tensorspec::python {

class ExpressionParser : protected Cursor {
 public:
  using Cursor::Cursor;

 protected:
  using List = std::vector<const Node*>;

  // `a, *b`, which is a tuple if it has a comma; or a `yield`.
  const Node* parse_expressions();
  // With `:=`.
  const Node* parse_named();
  const Node* parse_expression();
  // What `for` and `del` take, which stops before `in`.
  const Node* parse_targets();
  const Node* parse_name();
  const Node* parse_parameters(std::string_view closer);
  const Node* parse_call(const Node* callee, std::string_view first);
  const Node* parse_item();
  // annotations.cpp. A string such as "float32[2, 3]" gives what it holds.
  const Node* parse_annotation();
  // An annotation within a string or a comment. Null if it is not one.
  const Node* parse_apart(std::string_view text);
  [[nodiscard]] bool starts_expression() const;
  void check_target(const Node& target);

  bool has_yield_ = false;
  // A pattern has `as`, and its `if` starts a guard.
  bool is_in_pattern_ = false;
  // Our declarations write a scalar as `int32[]`.
  bool is_in_annotation_ = false;

 private:
  using Parse = const Node* (ExpressionParser::*)();

  const Node* nested(Parse parse);
  const Node* parse_tuple(Parse parse_one);
  const Node* parse_target();
  const Node* parse_yield();
  const Node* parse_lambda();
  const Node* parse_disjunction() { return parse_binary(0); }
  const Node* parse_binary(int lowest);
  const Node* parse_negation();
  const Node* parse_comparisons();
  const Node* parse_unary();
  const Node* parse_primary();
  const Node* parse_atom();
  const Node* widen(const Node& inner, std::string_view bracket);
  const Node* parse_display();
  const Node* parse_entry();
  const Node* parse_comprehension(const Node* element, std::string_view bracket);
  const Node* make_generator(Nodes parts);
  const Node* parse_argument();
  const Node* parse_index();
  const Node* parse_slice();
  const Node* parse_strings();
  void add_fields(std::string_view literal, std::string_view body, List& parts);
  std::string_view take_comparison();

  int depth_ = -1;
};

}  // namespace tensorspec::python
