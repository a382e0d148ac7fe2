#include "python/expressions.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "python/literals.h"

namespace tensorspec::python {
namespace {

using enum Node::Kind;

constexpr int kNotPrecedence = 3;
constexpr int kBitwisePrecedence = 4;

// 0 for a token that is no binary operator.
int precedence_of(const Token& token) {
  if (token.kind == Token::kKeyword) return token.is("or") ? 1 : token.is("and") ? 2 : 0;
  if (token.kind != Token::kSymbol) return 0;
  if (token.text.size() > 1) return token.is("//") ? 9 : token.is("<<") || token.is(">>") ? 7 : 0;
  switch (token.text[0]) {
    case '|':
      return kBitwisePrecedence;
    case '^':
      return 5;
    case '&':
      return 6;
    case '+':
    case '-':
      return 8;
    case '*':
    case '/':
    case '%':
    case '@':
      return 9;
    default:
      return 0;
  }
}

}  // namespace

const Node* ExpressionParser::nested(Parse parse) {
  if (++depth_ > kMaxNesting)
    fail(ErrorCode::kLimitExceeded, tokens_[position_].text,
         cat("This nests past the limit of ", kMaxNesting, " levels."));
  const Node* node = (this->*parse)();
  --depth_;
  return node;
}

bool ExpressionParser::starts_expression() const {
  const Token& token = peek();
  if (token.kind == Token::kKeyword)
    return is_one_of(token.text, {"None", "True", "False", "not", "lambda", "await", "yield"});
  if (token.kind == Token::kSymbol)
    return is_one_of(token.text, {"(", "[", "{", "-", "+", "~", "*", "..."});
  return token.kind != Token::kEnd;
}

const Node* ExpressionParser::parse_tuple(Parse parse_one) {
  const std::string_view first = peek().text;
  const Node* item = (this->*parse_one)();
  if (!peek().is(",")) return item;
  List items = {item};
  while (eat(",") &&
         (starts_expression() || (parse_one == &ExpressionParser::parse_slice && peek().is(":"))))
    items.push_back((this->*parse_one)());
  return make(kTuple, first, {}, items);
}

const Node* ExpressionParser::parse_expressions() {
  return peek().is("yield") ? parse_yield() : parse_tuple(&ExpressionParser::parse_item);
}

const Node* ExpressionParser::parse_targets() {
  const Node* targets = parse_tuple(&ExpressionParser::parse_target);
  check_target(*targets);
  return targets;
}

const Node* ExpressionParser::parse_target() {
  const std::string_view first = peek().text;
  const bool is_starred = eat("*");
  const Node* target = nested(&ExpressionParser::parse_primary);
  return is_starred ? make(kStarred, first, {}, {target}) : target;
}

void ExpressionParser::check_target(const Node& target) {
  if (target.is(kTuple) || target.is(kList) || target.is(kStarred)) {
    for (const Node* part : target.children) check_target(*part);
  } else if (!target.is(kName) && !target.is(kAttribute) && !target.is(kSubscript)) {
    fail(ErrorCode::kSyntax, target.span, "Nothing can be assigned to this.");
  }
}

const Node* ExpressionParser::parse_item() {
  const std::string_view first = peek().text;
  return eat("*") ? make(kStarred, first, {}, {parse_expression()}) : parse_named();
}

const Node* ExpressionParser::parse_named() {
  const std::string_view first = peek().text;
  const Node* left = parse_expression();
  if (is_in_pattern_ && eat("as")) return make(kNamed, first, {}, {parse_name(), left});
  return left->is(kName) && eat(":=") ? make(kNamed, first, {}, {left, parse_expression()}) : left;
}

const Node* ExpressionParser::parse_yield() {
  const std::string_view first = take().text;
  has_yield_ = true;
  if (eat("from")) return make(kYield, first, "from", {parse_expression()});
  return make(kYield, first, {},
              {starts_expression() ? parse_tuple(&ExpressionParser::parse_item) : nullptr});
}

const Node* ExpressionParser::parse_expression() {
  if (peek().is("lambda")) return nested(&ExpressionParser::parse_lambda);
  const std::string_view first = peek().text;
  const Node* value = nested(&ExpressionParser::parse_disjunction);
  if (is_in_pattern_ || !eat("if")) return value;
  const Node* condition = nested(&ExpressionParser::parse_disjunction);
  expect("else");
  return make(kConditional, first, {},
              {condition, value, nested(&ExpressionParser::parse_expression)});
}

const Node* ExpressionParser::parse_lambda() {
  const std::string_view first = take().text;
  const Node* parameters = parse_parameters(":");
  expect(":");
  return make(kLambda, first, {}, {parameters, parse_expression()});
}

const Node* ExpressionParser::parse_parameters(std::string_view closer) {
  const std::string_view start = tokens_[position_].text;
  List parameters;
  do {
    if (peek().is(closer)) break;
    if (eat("/")) continue;
    const std::string_view first = peek().text;
    const std::string_view stars = peek().is("*") || peek().is("**") ? take().text : "";
    const Node* name = stars == "*" && peek().is(",") ? nullptr : parse_name();
    const Node* annotation = closer == ")" && eat(":") ? parse_annotation() : nullptr;
    parameters.push_back(make(kParameter, first, stars,
                              {name, annotation, eat("=") ? parse_expression() : nullptr}));
  } while (eat(","));
  return make(kParameters, start, {}, parameters);
}

const Node* ExpressionParser::parse_binary(int lowest) {
  const std::string_view first = peek().text;
  const Node* left = lowest <= kNotPrecedence ? parse_negation() : parse_unary();
  for (int precedence = 0; (precedence = precedence_of(peek())) > 0 && precedence >= lowest;) {
    const std::string_view symbol = take().text;
    left = make(kBinary, first, symbol, {left, parse_binary(precedence + 1)});
  }
  return left;
}

const Node* ExpressionParser::parse_negation() {
  const std::string_view first = peek().text;
  return eat("not") ? make(kUnary, first, first, {nested(&ExpressionParser::parse_negation)})
                    : parse_comparisons();
}

std::string_view ExpressionParser::take_comparison() {
  const Token& token = peek();
  if (token.kind == Token::kSymbol) {
    const bool compares = std::string_view("<>=!").contains(token.text[0]) &&
                          is_one_of(token.text, {"<", ">", "==", "!=", "<=", ">="});
    return compares ? take().text : "";
  }
  if (token.kind != Token::kKeyword) return "";
  if (eat("is")) return eat("not") ? "is not" : "is";
  if (token.is("not") && peek(1).is("in")) {
    position_ += 2;
    return "not in";
  }
  return eat("in") ? "in" : "";
}

const Node* ExpressionParser::parse_comparisons() {
  const std::string_view first = peek().text;
  const Node* left = parse_binary(kBitwisePrecedence);
  List parts;
  for (std::string_view symbol; !(symbol = take_comparison()).empty();) {
    if (parts.empty()) parts.push_back(left);
    parts.push_back(make(kComparison, first, symbol, {parse_binary(kBitwisePrecedence)}));
  }
  return parts.empty() ? left : make(kComparisons, first, {}, parts);
}

const Node* ExpressionParser::parse_unary() {
  const Token& token = peek();
  if (token.kind == Token::kSymbol && (eat("-") || eat("+") || eat("~")))
    return make(kUnary, token.text, token.text, {nested(&ExpressionParser::parse_unary)});
  const Node* base =
      eat("await") ? make(kAwait, token.text, {}, {parse_primary()}) : parse_primary();
  return eat("**") ? make(kBinary, token.text, "**", {base, nested(&ExpressionParser::parse_unary)})
                   : base;
}

const Node* ExpressionParser::parse_primary() {
  const std::string_view first = peek().text;
  const Node* node = parse_atom();
  while (peek().kind == Token::kSymbol) {
    if (peek().is("(")) {
      node = parse_call(node, first);
    } else if (peek().is("[")) {
      node = make(kSubscript, first, {}, {node, parse_index()});
    } else if (eat(".")) {
      if (peek().kind != Token::kName) expected("a name");
      node = make(kAttribute, first, take().text, {node});
    } else {
      break;
    }
  }
  return node;
}

const Node* ExpressionParser::parse_name() {
  if (peek().kind != Token::kName) expected("a name");
  const std::string_view name = take().text;
  return make(kName, name, name);
}

const Node* ExpressionParser::parse_atom() {
  const Token& token = peek();
  if (token.kind == Token::kName) return parse_name();
  if (token.kind == Token::kString) return parse_strings();
  if (token.kind == Token::kNotebookLine) return make(kNotebookLine, token.text, take().text);
  if (token.kind == Token::kNumber) {
    if (!read_number(token.text))
      fail(ErrorCode::kSyntax, token.text, cat(quoted(token.text), " is not a number."));
    return make(kNumber, token.text, take().text);
  }
  if (token.is("(") || token.is("[") || token.is("{")) return parse_display();
  if (!is_one_of(token.text, {"None", "True", "False", "..."})) expected("a value");
  return make(kConstant, token.text, take().text);
}

const Node* ExpressionParser::parse_entry() {
  const std::string_view first = peek().text;
  if (eat("**")) return make(kDoubleStarred, first, {}, {parse_expression()});
  const Node* key = parse_item();
  return eat(":") ? make(kPair, first, {}, {key, parse_named()}) : key;
}

// Brackets count as part of an expression, so that a method call can be written after it.
const Node* ExpressionParser::widen(const Node& inner, std::string_view bracket) {
  if (inner.is(kComparisons) && inner.children.size() == 2)
    return make(kComparisons, bracket, inner.text, {inner.children[0], widen(inner[1], bracket)});
  return make(inner.kind, bracket, inner.text, inner.children);
}

const Node* ExpressionParser::parse_display() {
  const std::string_view bracket = peek().text;
  const std::string_view closer = bracket == "(" ? ")" : bracket == "[" ? "]" : "}";
  open();
  List items;
  bool has_comma = false;
  while (!peek().is(closer) && (items.empty() || has_comma) && !fault_) {
    items.push_back(bracket == "{"       ? parse_entry()
                    : peek().is("yield") ? parse_yield()
                                         : parse_item());
    if (items.size() == 1 && (peek().is("for") || peek().is("async"))) {
      const Node* comprehension = parse_comprehension(items[0], bracket);
      close(closer);
      return make(comprehension->kind, bracket, bracket, comprehension->children);
    }
    has_comma = eat(",");
  }
  close(closer);
  if (bracket == "(" && items.size() == 1 && !has_comma) return widen(*items[0], bracket);
  if (bracket == "(") return make(kTuple, bracket, {}, items);
  if (bracket == "[") return make(kList, bracket, {}, items);
  const auto is_entry = [](const Node* item) {
    return item->is(kPair) || item->is(kDoubleStarred);
  };
  const auto entries = std::ranges::count_if(items, is_entry);
  if (entries > 0 && entries < std::ssize(items))
    fail(ErrorCode::kSyntax, since(bracket), "Each item of a dict needs a key and a value.");
  return make(entries == std::ssize(items) ? kDict : kSet, bracket, {}, items);
}

const Node* ExpressionParser::parse_comprehension(const Node* element, std::string_view bracket) {
  List parts = {element};
  for (std::string_view first;
       first = peek().text, peek().is("for") || peek().is("async") || peek().is("if");) {
    if (std::ssize(parts) > kMaxNesting)
      fail(ErrorCode::kLimitExceeded, first,
           cat("This nests past the limit of ", kMaxNesting, " levels."));
    if (eat("if")) {
      parts.push_back(nested(&ExpressionParser::parse_disjunction));
      continue;
    }
    eat("async");
    expect("for");
    const Node* target = parse_targets();
    expect("in");
    parts.push_back(make(kFor, first, {},
                         {target, nested(&ExpressionParser::parse_disjunction), nullptr, nullptr}));
  }
  return bracket == "(" && !fault_ ? make_generator(parts)
                                   : make(kComprehension, element->span, bracket, parts);
}

// As in Python, it is short for a generator function that is given the first iterable.
const Node* ExpressionParser::make_generator(Nodes parts) {
  const std::string_view first = parts[0]->span;
  const Node* body = make(kExpression, first, {}, {make(kYield, first, {}, {parts[0]})});
  for (size_t i = parts.size() - 1; i > 0; --i) {
    const Node& clause = *parts[i];
    if (clause.is(kFor)) {
      const Node* iterable = i == 1 ? file_.add(kName, clause[1].span, ".0", {}) : &clause[1];
      body = make(kFor, first, {}, {&clause[0], iterable, body, nullptr});
    } else {
      body = make(kIf, first, {}, {&clause, body, nullptr});
    }
  }
  return make(kGenerator, first, {}, {&(*parts[1])[1], body});
}

const Node* ExpressionParser::parse_argument() {
  const std::string_view first = peek().text;
  if (eat("**")) return make(kDoubleStarred, first, {}, {parse_expression()});
  if (peek().kind == Token::kName && peek(1).is("=")) {
    position_ += 2;
    return make(kKeyword, first, first, {parse_named()});
  }
  const Node* value = parse_item();
  return peek().is("for") || peek().is("async") ? parse_comprehension(value, "(") : value;
}

const Node* ExpressionParser::parse_call(const Node* callee, std::string_view first) {
  List parts = {callee};
  bool has_keyword = false;
  open();
  while (!peek().is(")")) {
    const Node* argument = parts.emplace_back(parse_argument());
    const bool is_keyword = argument->is(kKeyword) || argument->is(kDoubleStarred);
    if (has_keyword && !is_keyword && !argument->is(kStarred))
      fail(ErrorCode::kSyntax, argument->span,
           "An argument without a name cannot follow one with a name.");
    has_keyword = has_keyword || is_keyword;
    if (!eat(",")) break;
  }
  close(")");
  return make(kCall, first, {}, parts);
}

const Node* ExpressionParser::parse_index() {
  open();
  const Node* index = is_in_annotation_ && peek().is("]")
                          ? make(kTuple, peek().text)
                          : parse_tuple(&ExpressionParser::parse_slice);
  close("]");
  return index->is(kStarred) ? file_.add(kTuple, index->span, {}, {&index, 1}) : index;
}

const Node* ExpressionParser::parse_slice() {
  const std::string_view first = peek().text;
  const Node* start = peek().is(":") ? nullptr : parse_item();
  if (start != nullptr && !peek().is(":")) return start;
  take();
  const Node* stop = starts_expression() ? parse_expression() : nullptr;
  return make(kSlice, first, {},
              {start, stop, eat(":") && starts_expression() ? parse_expression() : nullptr});
}

void ExpressionParser::add_fields(std::string_view literal, std::string_view body, List& parts) {
  while (!body.empty() && !fault_) {
    const size_t text_length = length_before_field(literal, body);
    if (text_length > 0)
      parts.push_back(file_.add(kPiece, literal, body.substr(0, text_length), {}));
    body.remove_prefix(text_length);
    if (body.empty()) break;
    const std::string_view code = body.substr(1, field_expression_length(body));
    ExpressionParser inner(code, file_);
    inner.depth_ = depth_;
    // As if in brackets, so that it may span lines.
    inner.brackets_.push_back(0);
    const Node* value = inner.parse_expressions();
    if (inner.peek().kind != Token::kEnd) inner.expected("the end of the field");
    if (inner.fault_) return fail(inner.fault_->error.code, literal, inner.fault_->error.message);
    body.remove_prefix(1 + code.size());
    const std::string_view format = body.substr(0, length_of_format(body));
    parts.push_back(file_.add(kField, code, format, {&value, 1}));
    body.remove_prefix(std::min(format.size() + 1, body.size()));
  }
}

const Node* ExpressionParser::parse_strings() {
  const std::string_view first = peek().text;
  List parts;
  while (peek().kind == Token::kString) {
    const std::string_view literal = take().text;
    if (has_prefix(literal, 'f')) {
      add_fields(literal, body_of(literal), parts);
    } else {
      parts.push_back(file_.add(kPiece, literal, body_of(literal), {}));
    }
  }
  return make(kString, first, {}, parts);
}

}  // namespace tensorspec::python
