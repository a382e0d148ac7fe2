#include "check/syntax/expression_parser.h"

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

constexpr int kComparisonPower = 1;
constexpr int kUnaryPower = 7;

// How tightly a binary operator binds; 0 for any other token.
int binding_power(const Token& token) {
  if (token.kind != Token::Kind::kSymbol) return 0;
  const std::string_view text = token.text;
  if (text.back() == '=') return is_one_of(text, {"<=", ">=", "==", "!="}) ? kComparisonPower : 0;
  // clang-format off
  switch (text[0]) {
    case '<': case '>':           return text.size() == 1 ? kComparisonPower : 0;
    case '|':                     return 2;
    case '^':                     return 3;
    case '&':                     return 4;
    case '+': case '-':           return 5;
    case '/': case '%': case '@': return 6;
    case '*':                     return text.size() == 1 ? 6 : kUnaryPower + 1;
    default:                      return 0;
  }
  // clang-format on
}

std::string_view advice_for(std::string_view keyword) {
  if (is_one_of(keyword, {"and", "or", "not"})) return "For tensors, write &, | or ~.";
  if (is_one_of(keyword, {"if", "else"})) return "To choose between tensors, use tf.where.";
  return "The checker reads straight-line code; write the result out.";
}

}  // namespace

ExpressionParser::ExpressionParser(std::span<const Token> tokens, size_t start)
    : tokens_(tokens), start_(start), position_(start) {}

const Token& ExpressionParser::peek(size_t ahead) const {
  for (size_t at = position_;; ++at) {
    const Token& token = tokens_[at];
    const bool stops = open_.empty() && at > start_ && (token.starts_line || token.is(";"));
    if (stops || token.kind == Token::Kind::kEnd) return end_;
    if (at == position_ + ahead) return token;
  }
}

const Token& ExpressionParser::take() { return tokens_[position_++]; }

bool ExpressionParser::eat(std::string_view symbol) {
  if (!peek().is(symbol)) return false;
  ++position_;
  return true;
}

std::string_view ExpressionParser::since(std::string_view first) const {
  return spanning(first, tokens_[position_ - 1].text);
}

void ExpressionParser::emit(Node::Kind kind, uint32_t arity, std::string_view text,
                            std::string_view first) {
  out_->push_back({kind, arity, text, since(first)});
}

Failure ExpressionParser::unsupported(std::string_view span, std::string_view what,
                                      std::string_view help) {
  blamed_ = span;
  return fail(ErrorCode::kUnsupported, cat(what, " is not supported."), help);
}

Failure ExpressionParser::expected(std::string_view what) {
  const Token& token = peek();
  if (token.kind == Token::Kind::kKeyword)
    return unsupported(token.text, cat("`", token.text, "`"), advice_for(token.text));
  if (is_one_of(token.text, {"{", "<<", ">>"}))
    return unsupported(token.text, cat("`", token.text, "`"), "");
  if (token.kind == Token::Kind::kEnd) {
    blamed_ = tokens_[position_ - 1].text;
    return fail(ErrorCode::kSyntax, cat("Expected ", what, " after ", quoted(blamed_), "."));
  }
  blamed_ = token.text;
  if (token.kind == Token::Kind::kInvalid && (token.text[0] == '"' || token.text[0] == '\'')) {
    return fail(ErrorCode::kSyntax, "This string is never closed.");
  }
  return fail(ErrorCode::kSyntax, cat("Expected ", what, ", but found ", quoted(token.text), "."));
}

Status ExpressionParser::parse_tuple(Expression& out) {
  out_ = &out;
  out.reserve(32);
  const std::string_view first = peek().text;
  TRY(parse(1));
  if (!peek().is(",")) return {};
  uint32_t count = 1;
  for (; eat(",") && peek().kind != Token::Kind::kEnd; ++count) TRY(parse(1));
  emit(kTuple, count, {}, first);
  return {};
}

Status ExpressionParser::parse_sizes(Expression& out) {
  out_ = &out;
  const std::string_view first = peek().text;
  emit(kList, TRY(parse_items(Items::kSizes)).count, {}, first);
  return {};
}

Status ExpressionParser::parse(int least_power) {
  if (depth_ > kMaxNesting) {
    blamed_ = tokens_[position_ - 1].text;
    return fail(ErrorCode::kLimitExceeded,
                cat("This nests past the limit of ", kMaxNesting, " levels."));
  }
  ++depth_;
  const std::string_view first = peek().text;
  TRY(parse_prefix());
  for (int power = 0; (power = binding_power(peek())) >= least_power;) {
    const std::string_view symbol = take().text;
    // ** groups to the right, and takes a sign there.
    TRY(parse(symbol == "**" ? kUnaryPower : power + 1));
    emit(kBinary, 2, symbol, first);
    if (power == kComparisonPower && binding_power(peek()) == kComparisonPower) {
      return unsupported(spanning(first, peek().text), "A chain of comparisons",
                         "& and | bind tighter than a comparison, so write (a < b) & (b < c).");
    }
  }
  --depth_;
  return {};
}

Status ExpressionParser::parse_prefix() {
  const std::string_view first = peek().text;
  if (eat("-") || eat("+") || eat("~")) {
    TRY(parse(kUnaryPower));
    emit(kUnary, 1, first, first);
    return {};
  }
  TRY(parse_atom());
  return parse_trailers(first);
}

Status ExpressionParser::parse_atom() {
  const Token& token = peek();
  if (token.is("(") || token.is("[")) {
    const Listed listed = TRY(parse_items(Items::kValues));
    const bool only_groups = token.is("(") && listed.count == 1 && !listed.has_comma;
    if (only_groups) out_->back().span = since(token.text);
    if (!only_groups) emit(token.is("(") ? kTuple : kList, listed.count, {}, token.text);
    return {};
  }
  std::optional<Node::Kind> kind;
  if (token.kind == Token::Kind::kName) kind = token.is("None") ? kNone : kName;
  if (token.kind == Token::Kind::kNumber) kind = kNumber;
  if (token.kind == Token::Kind::kString) kind = kString;
  if (token.is("...")) kind = kEllipsis;
  if (token.is("*"))
    return unsupported(token.text, "Unpacking with `*`",
                       "Join lists with +, or write the items out.");
  if (!kind) return expected("a value");
  emit(*kind, 0, take().text, token.text);
  return {};
}

Status ExpressionParser::parse_trailers(std::string_view first) {
  while (true) {
    const std::string_view opener = peek().text;
    if (eat(".")) {
      if (peek().kind != Token::Kind::kName) return expected("a name");
      emit(kAttribute, 1, take().text, first);
    } else if (opener == "(") {
      emit(kCall, TRY(parse_items(Items::kArguments)).count + 1, {}, first);
    } else if (opener == "[") {
      const Listed listed = TRY(parse_items(Items::kSubscripts));
      if (listed.count != 1 || listed.has_comma) emit(kTuple, listed.count, {}, opener);
      emit(kIndex, 2, {}, first);
    } else {
      return {};
    }
  }
}

Result<ExpressionParser::Listed> ExpressionParser::parse_items(Items items) {
  open_.push_back(&take());
  const std::string_view closer = open_.back()->is("(") ? ")" : "]";
  Listed listed;
  if (items == Items::kSubscripts && peek().is("]")) return expected("an index");
  for (; !eat(closer); ++listed.count) {
    TRY(parse_item(items));
    if (peek().is(closer)) continue;
    if (!eat(",")) return expected(cat("\",\" or \"", closer, "\""));
    listed.has_comma = true;
  }
  open_.pop_back();
  return listed;
}

Status ExpressionParser::parse_item(Items items) {
  const Token& token = peek();
  if (items == Items::kSubscripts) return parse_subscript();
  if (items == Items::kSizes && eat("?")) {
    emit(kNone, 0, {}, token.text);
    return {};
  }
  if (items != Items::kArguments || token.kind != Token::Kind::kName || !peek(1).is("="))
    return parse(1);
  position_ += 2;
  TRY(parse(1));
  out_->push_back({kKeyword, 1, token.text, out_->back().span});
  return {};
}

Status ExpressionParser::parse_subscript() {
  const std::string_view first = peek().text;
  if (!peek().is(":")) {
    TRY(parse(1));
    if (!peek().is(":")) return {};
  } else {
    out_->push_back({kNone, 0, {}, first});
  }
  for (int part = 0; part < 2; ++part) {
    if (eat(":") && !peek().is(":") && !peek().is(",") && !peek().is("]")) {
      TRY(parse(1));
    } else {
      emit(kNone, 0, {}, first);
    }
  }
  emit(kSlice, 3, {}, first);
  return {};
}

}  // namespace tensorspec::check
