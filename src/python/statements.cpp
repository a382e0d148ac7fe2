#include "python/statements.h"

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec::python {
namespace {

using enum Node::Kind;

bool is_update(const Token& token) {
  return token.kind == Token::kSymbol && token.text.ends_with('=') &&
         !is_one_of(token.text, {"=", "==", "!=", "<=", ">=", ":="});
}

}  // namespace

const Node* StatementParser::parse_module() { return parse_lines(-1); }

const Node* StatementParser::parse_lines(int64_t outer) {
  const std::string_view first = tokens_[position_].text;
  List statements;
  while (tokens_[position_].kind != Token::kEnd && tokens_[position_].indent > outer)
    parse_line_with_comments(statements);
  return make(kBlock, first, {}, statements);
}

void StatementParser::parse_line(List& statements) {
  line_start_ = position_;
  const size_t start = position_;
  const size_t count = statements.size();
  if (const Node* compound = parse_compound()) {
    statements.push_back(compound);
  } else {
    parse_simple_statements(statements);
  }
  if (!fault_) return;
  statements.resize(count);
  statements.push_back(recover(start));
}

void StatementParser::parse_simple_statements(List& statements) {
  do {
    statements.push_back(parse_simple());
  } while (eat(";") && peek().kind != Token::kEnd);
  if (peek().kind != Token::kEnd) expected("the end of the line");
}

const Node* StatementParser::parse_simple() {
  const Token& token = peek();
  const std::string_view first = token.text;
  if (token.kind == Token::kNotebookLine) return make(kNotebookLine, first, take().text);
  if (token.is("pass")) return make(kPass, take().text);
  if (token.is("type") && peek(1).kind == Token::kName) {
    take();
    const Node* name = parse_name();
    skip_type_parameters();
    expect("=");
    parse_expression();
    return make(kTypeAlias, first, {}, {name});
  }
  if (token.kind != Token::kKeyword) return parse_assignment();
  if (token.is("import") || token.is("from")) return parse_import();
  if (eat("break") || eat("continue")) return make(first == "break" ? kBreak : kContinue, first);
  if (eat("return"))
    return make(kReturn, first, {}, {starts_expression() ? parse_expressions() : nullptr});
  if (eat("del")) return make(kDelete, first, {}, {parse_targets()});
  if (eat("assert"))
    return make(kAssert, first, {}, {parse_expression(), eat(",") ? parse_expression() : nullptr});
  if (eat("raise")) {
    const Node* exception = starts_expression() ? parse_expression() : nullptr;
    if (eat("from")) parse_expression();
    return make(kRaise, first, {}, {exception});
  }
  if (!eat("global") && !eat("nonlocal")) return parse_assignment();
  List names = {parse_name()};
  while (eat(",")) names.push_back(parse_name());
  return make(kGlobal, first, first, names);
}

const Node* StatementParser::parse_assignment() {
  const std::string_view first = peek().text;
  const Node* left = parse_expressions();
  if (peek().kind != Token::kSymbol || peek().is(";")) return make(kExpression, first, {}, {left});
  if (eat(":")) {
    check_target(*left);
    const bool is_quoted = peek().kind == Token::kString;
    const Node* annotation = parse_annotation();
    return make(kAnnotated, first, is_quoted ? "\"" : "",
                {left, annotation, eat("=") ? parse_expressions() : nullptr});
  }
  if (is_update(peek())) {
    check_target(*left);
    const std::string_view symbol = take().text;
    return make(kUpdate, first, symbol.substr(0, symbol.size() - 1), {left, parse_expressions()});
  }
  List parts = {left};
  while (eat("=")) {
    check_target(*parts.back());
    parts.push_back(parse_expressions());
  }
  return make(parts.size() == 1 ? kExpression : kAssign, first, {}, parts);
}

std::string_view StatementParser::parse_dotted_name() {
  const std::string_view first = peek().text;
  do {
    parse_name();
  } while (eat("."));
  return since(first);
}

const Node* StatementParser::parse_import() {
  const std::string_view first = take().text;
  std::string_view module;
  if (first == "from") {
    const std::string_view start = peek().text;
    while (eat(".") || eat("...")) {
    }
    if (!peek().is("import") || since(start).empty()) parse_dotted_name();
    module = since(start);
    expect("import");
  }
  const bool is_bracketed = first == "from" && peek().is("(");
  if (is_bracketed) open();
  List aliases;
  do {
    if (is_bracketed && peek().is(")")) break;
    const std::string_view name = peek().is("*") ? take().text : parse_dotted_name();
    aliases.push_back(make(kAlias, name, name, {eat("as") ? parse_name() : nullptr}));
  } while (eat(","));
  if (is_bracketed) close(")");
  return make(kImport, first, module, aliases);
}

const Node* StatementParser::parse_compound() {
  const Token& token = peek();
  if (token.kind == Token::kName) return starts_match() ? parse_match() : nullptr;
  if (token.is("@") || token.is("def") || token.is("class") ||
      (token.is("async") && peek(1).is("def")))
    return parse_definition();
  if (token.is("if")) return parse_if();
  if (token.is("try")) return parse_try();
  if (token.is("async") && (peek(1).is("for") || peek(1).is("with"))) take();
  if (peek().is("for") || peek().is("while")) return parse_loop(token.text);
  return eat("with") ? parse_with(token.text) : nullptr;
}

const Node* StatementParser::parse_body() {
  const uint32_t indent = tokens_[line_start_].indent;
  expect(":");
  if (peek().kind != Token::kEnd) {
    const std::string_view first = peek().text;
    List statements;
    parse_simple_statements(statements);
    return make(kBlock, first, {}, statements);
  }
  if (tokens_[position_].indent <= indent) expected("an indented block");
  if (open_blocks_ == kMaxNesting)
    fail(ErrorCode::kLimitExceeded, tokens_[position_].text,
         cat("This nests past the limit of ", kMaxNesting, " levels."));
  if (fault_) return nullptr;
  ++open_blocks_;
  const Node* block = parse_lines(indent);
  --open_blocks_;
  return block;
}

bool StatementParser::eat_clause(std::string_view keyword, uint32_t indent) {
  const Token& next = tokens_[position_];
  if (fault_ || !next.starts_line || next.indent != indent || !next.is(keyword)) return false;
  line_start_ = position_++;
  return true;
}

const Node* StatementParser::parse_clause(std::string_view keyword, uint32_t indent) {
  return eat_clause(keyword, indent) ? parse_body() : nullptr;
}

// Each `elif` is an `if` inside the last one's `else`.
const Node* StatementParser::parse_if() {
  struct Branch {
    std::string_view first;
    const Node* condition;
    const Node* body;
  };
  const uint32_t indent = take().indent;
  std::vector<Branch> branches;
  do {
    branches.push_back({tokens_[position_ - 1].text, parse_named(), parse_body()});
  } while (eat_clause("elif", indent));
  const Node* rest = parse_clause("else", indent);
  for (; !branches.empty(); branches.pop_back())
    rest = make(kIf, branches.back().first, {},
                {branches.back().condition, branches.back().body, rest});
  return rest;
}

const Node* StatementParser::parse_loop(std::string_view first) {
  const Token& keyword = take();
  if (keyword.is("while"))
    return make(kWhile, first, {},
                {parse_named(), parse_body(), parse_clause("else", keyword.indent)});
  const Node* target = parse_targets();
  expect("in");
  return make(kFor, first, {},
              {target, parse_expressions(), parse_body(), parse_clause("else", keyword.indent)});
}

size_t StatementParser::closing_bracket(size_t opening) const {
  // Brackets that are never closed must not each cost a search to the end.
  constexpr size_t kFarthest = 1000;
  size_t at = opening;
  for (int open = 0; at + 2 < tokens_.size() && at < opening + kFarthest; ++at) {
    const Token& token = tokens_[at];
    open += static_cast<int>(token.is("(") || token.is("[") || token.is("{")) -
            static_cast<int>(token.is(")") || token.is("]") || token.is("}"));
    if (open == 0) break;
  }
  return at;
}

const Node* StatementParser::parse_with(std::string_view first) {
  const bool is_bracketed =
      peek().is("(") && !peek(1).is(")") && tokens_[closing_bracket(position_) + 1].is(":");
  if (is_bracketed) open();
  List parts;
  do {
    if (is_bracketed && peek().is(")")) break;
    const std::string_view start = peek().text;
    const Node* context = peek().is("yield") ? parse_expressions() : parse_item();
    const Node* target = eat("as") ? parse_item() : nullptr;
    if (target != nullptr) check_target(*target);
    parts.push_back(make(kWithItem, start, {}, {context, target}));
  } while (eat(","));
  if (is_bracketed) close(")");
  parts.push_back(parse_body());
  return make(kWith, first, {}, parts);
}

const Node* StatementParser::parse_try() {
  const Token& keyword = take();
  List parts = {parse_body(), nullptr, nullptr};
  while (eat_clause("except", keyword.indent)) {
    const std::string_view first = tokens_[line_start_].text;
    eat("*");
    parts.push_back(make(kHandler, first, {},
                         {peek().is(":") ? nullptr : parse_expression(),
                          eat("as") ? parse_name() : nullptr, parse_body()}));
  }
  parts[1] = parse_clause("else", keyword.indent);
  parts[2] = parse_clause("finally", keyword.indent);
  if (parts.size() == 3 && parts[2] == nullptr)
    fail(ErrorCode::kSyntax, keyword.text, "A `try` needs an `except` or a `finally`.");
  return make(kTry, keyword.text, {}, parts);
}

// `match` is a keyword only if its line ends in a colon, and a `case` follows.
bool StatementParser::starts_match() const {
  if (!peek().is("match")) return false;
  size_t at = position_ + 1;
  for (; !tokens_[at].starts_line; ++at) at = closing_bracket(at);
  return tokens_[at - 1].is(":") && tokens_[at].is("case");
}

const Node* StatementParser::parse_match() {
  const std::string_view first = take().text;
  List parts = {parse_expressions()};
  expect(":");
  for (const uint32_t indent = tokens_[position_].indent; eat_clause("case", indent);) {
    const std::string_view start = tokens_[line_start_].text;
    is_in_pattern_ = true;
    const Node* pattern = parse_expressions();
    is_in_pattern_ = false;
    parts.push_back(
        make(kCase, start, {}, {pattern, eat("if") ? parse_named() : nullptr, parse_body()}));
  }
  return make(kMatch, first, {}, parts);
}

void StatementParser::skip_type_parameters() {
  if (!peek().is("[")) return;
  open();
  do {
    if (peek().is("]")) break;
    if (!eat("*")) eat("**");
    parse_name();
    if (eat(":")) parse_expression();
  } while (eat(","));
  close("]");
}

const Node* StatementParser::parse_definition() {
  List decorators;
  while (eat("@")) {
    decorators.push_back(parse_named());
    if (peek().kind != Token::kEnd) expected("the end of the line");
    line_start_ = position_;
  }
  const std::string_view first = peek().text;
  const std::string_view manner = eat("async") ? "async" : "";
  const bool is_class = eat("class");
  if (!is_class) expect("def");
  List parts = {parse_name()};
  skip_type_parameters();
  if (is_class) {
    parts.push_back(peek().is("(") ? parse_call(parts[0], parts[0]->span)
                                   : make(kCall, parts[0]->span, {}, {parts[0]}));
  } else if (peek().is("(")) {
    open();
    parts.push_back(parse_parameters(")"));
    close(")");
    parts.push_back(eat("->") ? parse_expression() : nullptr);
  } else {
    expected("\"(\"");
  }
  const bool outer_yields = std::exchange(has_yield_, false);
  parts.push_back(parse_body());
  const bool yields = std::exchange(has_yield_, outer_yields);
  parts.insert(parts.end(), decorators.begin(), decorators.end());
  return make(is_class ? kClass : kFunction, first, yields ? "generator" : manner, parts);
}

}  // namespace tensorspec::python
