#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "check/syntax/lexer.h"
#include "check/syntax/statement.h"

namespace tensorspec::check {

// A Pratt parser for the expressions of one statement. Outside brackets, a line break ends it.
class ExpressionParser {
 public:
  ExpressionParser(std::span<const Token> tokens, size_t start);

  // The next token, or a kEnd token where the statement stops.
  [[nodiscard]] const Token& peek(size_t ahead = 0) const;
  const Token& take();
  bool eat(std::string_view symbol);
  [[nodiscard]] size_t position() const { return position_; }
  // From `first` to the last token taken.
  [[nodiscard]] std::string_view since(std::string_view first) const;

  // One expression, or several with commas between them.
  Status parse_tuple(Expression& out);
  // The items between the next token, an opening bracket, and its partner, as one list.
  Status parse_sizes(Expression& out);

  // These note what to blame, and give the error.
  Failure expected(std::string_view what);
  Failure unsupported(std::string_view span, std::string_view what, std::string_view help);
  [[nodiscard]] std::string_view blamed() const { return blamed_; }
  // After a failure, the innermost bracket that was still open.
  [[nodiscard]] const Token* open_bracket() const { return open_.empty() ? nullptr : open_.back(); }

 private:
  enum class Items : uint8_t { kValues, kArguments, kSubscripts, kSizes };
  struct Listed {
    uint32_t count = 0;
    bool has_comma = false;
  };

  Status parse(int least_power);
  Status parse_prefix();
  Status parse_atom();
  Status parse_trailers(std::string_view first);
  Result<Listed> parse_items(Items items);
  Status parse_item(Items items);
  Status parse_subscript();
  void emit(Node::Kind kind, uint32_t arity, std::string_view text, std::string_view first);

  std::span<const Token> tokens_;
  size_t start_;
  size_t position_;
  Token end_{Token::Kind::kEnd, {}, true, 0};
  std::vector<const Token*> open_;
  int depth_ = 0;
  Expression* out_ = nullptr;
  std::string_view blamed_;
};

}  // namespace tensorspec::check
