#include "check/syntax/parser.h"

#include "base/text.h"
#include "check/syntax/expression_parser.h"

namespace tensorspec::check {
namespace {

bool is_name(const Token& token) {
  return token.kind == Token::Kind::kName && !is_one_of(token.text, {"None", "True", "False"});
}

bool opens_block(const Token& token) {
  return token.kind == Token::Kind::kKeyword &&
         is_one_of(token.text, {"def", "class", "for", "while", "if", "elif", "else", "with", "try",
                                "except", "finally", "async"});
}

Result<std::string_view> parse_dotted_name(ExpressionParser& parser) {
  const std::string_view first = parser.peek().text;
  do {
    if (!is_name(parser.peek())) return parser.expected("a name");
    parser.take();
  } while (parser.eat("."));
  return parser.since(first);
}

Status parse_import(ExpressionParser& parser, Statement& statement) {
  statement.kind = Statement::Kind::kImport;
  statement.detail = TRY(parse_dotted_name(parser));
  const std::string_view name =
      parser.eat("as") ? TRY(parse_dotted_name(parser)) : statement.detail;
  statement.targets = {{{name.substr(0, name.find('.'))}}};
  return {};
}

Status parse_declaration(ExpressionParser& parser, Statement& statement) {
  statement.targets = {{{parser.take().text}}};
  parser.take();
  if (!is_name(parser.peek())) return parser.expected("a type such as float32[batch, 3]");
  statement.detail = TRY(parse_dotted_name(parser));
  // In `rate: float = 0.1`, the annotation is Python's, and says nothing that the value doesn't.
  if (parser.eat("=")) {
    statement.detail = {};
    return parser.parse_tuple(statement.value);
  }
  if (!parser.peek().is("[")) return parser.expected("sizes in square brackets");
  statement.kind = Statement::Kind::kDeclaration;
  return parser.parse_sizes(statement.value);
}

// Takes `a =`, `a, b =` or `(a, b) =`, if that is what comes next.
std::optional<Target> parse_target(ExpressionParser& parser) {
  ExpressionParser trial = parser;
  Target target;
  const bool in_list = trial.eat("[");
  const bool in_tuple = !in_list && trial.eat("(");
  target.unpacks = in_list;
  while (is_name(trial.peek())) {
    target.names.push_back(trial.take().text);
    if (!trial.eat(",")) break;
    target.unpacks = true;
  }
  if ((in_list && !trial.eat("]")) || (in_tuple && !trial.eat(")"))) return std::nullopt;
  if (target.names.empty() || !trial.eat("=")) return std::nullopt;
  parser = trial;
  return target;
}

// `x += y` is `x = x + y`.
Status parse_update(ExpressionParser& parser, Statement& statement) {
  const std::string_view name = parser.take().text;
  statement.detail = parser.take().text;
  statement.detail.remove_suffix(1);
  statement.targets = {{{name}}};
  statement.value = {{Node::Kind::kName, 0, name, name}};
  TRY(parser.parse_tuple(statement.value));
  statement.value.push_back({Node::Kind::kBinary, 2, statement.detail, parser.since(name)});
  return {};
}

Status parse_body(ExpressionParser& parser, Statement& statement) {
  const Token& first = parser.peek();
  if (parser.eat("import")) return parse_import(parser, statement);
  if (first.is("from"))
    return parser.unsupported(first.text, "`from`", "Write `import tensorflow as tf`.");
  if (first.is("@") || opens_block(first) || first.is("return")) {
    return parser.unsupported(first.text, cat("`", first.text, "`"),
                              "The checker reads straight-line code: declare the inputs, as in "
                              "`x: float32[batch, 3]`, and paste the lines of the body alone.");
  }
  if (parser.eat("pass")) return {};
  if (is_name(first) && parser.peek(1).is(":")) return parse_declaration(parser, statement);
  if (is_name(first) &&
      is_one_of(parser.peek(1).text,
                {"+=", "-=", "*=", "/=", "//=", "%=", "**=", "@=", "&=", "|=", "^="})) {
    return parse_update(parser, statement);
  }
  while (auto target = parse_target(parser)) statement.targets.push_back(*std::move(target));
  TRY(parser.parse_tuple(statement.value));
  if (!parser.peek().is("=")) return {};
  return parser.unsupported(statement.value.back().span, "Assigning to anything but names",
                            "Build a new value, and give it a plain name.");
}

Status parse_statement(ExpressionParser& parser, Statement& statement) {
  TRY(parse_body(parser, statement));
  if (parser.peek().kind != Token::Kind::kEnd) return parser.expected("the end of the line");
  return {};
}

}  // namespace

std::optional<Statement> Parser::next() {
  while (tokens_[position_].is(";")) ++position_;
  const size_t start = position_;
  if (tokens_[start].kind == Token::Kind::kEnd) return std::nullopt;

  Statement statement;
  ExpressionParser parser(tokens_, start);
  const Status parsed = parse_statement(parser, statement);
  if (parsed) {
    position_ = parser.position();
    statement.span = parser.since(tokens_[start].text);
    return statement;
  }
  position_ = find_restart(start);
  statement = {Statement::Kind::kInvalid,
               parser.blamed(),
               {names_assigned(start, position_)},
               {},
               {},
               parsed.error()};
  for (size_t at = start; at < position_; ++at) {
    if (is_name(tokens_[at]))
      statement.value.push_back({Node::Kind::kName, 0, tokens_[at].text, tokens_[at].text});
  }
  // A half-typed call swallows the lines after it. The fault is its bracket, not what they hold.
  const Token* bracket = parser.open_bracket();
  if (bracket != nullptr && parser.position() >= position_) {
    while (bracket >= &tokens_[position_] || !is_one_of(bracket->text, {"(", "["})) --bracket;
    statement.span = bracket->text;
    statement.error =
        Error(ErrorCode::kSyntax, cat("This \"", bracket->text, "\" is never closed."), "");
  }
  return statement;
}

size_t Parser::find_restart(size_t start) const {
  const Token& first = tokens_[start];
  int depth = 0;
  for (size_t at = start;; ++at) {
    const Token& token = tokens_[at];
    if (token.kind == Token::Kind::kEnd) return at;
    if (at > start && token.starts_line) {
      const bool is_outer = token.indent <= first.indent;
      const bool assigns =
          is_name(token) && is_one_of(tokens_[at + 1].text, {"=", ":", "+=", "-=", "*=", "/="});
      // A block's body, the rest of its `if`, and what a decorator decorates are all one error.
      const bool continues = is_one_of(token.text, {"elif", "else", "except", "finally"}) ||
                             (first.is("@") && opens_block(token));
      const bool is_block = opens_block(first) || first.is("@");
      if (!continues && (depth > 0 ? is_outer && assigns : is_outer || !is_block)) return at;
    }
    if (token.kind != Token::Kind::kSymbol) continue;
    if (is_one_of(token.text, {"(", "[", "{"})) ++depth;
    if (is_one_of(token.text, {")", "]", "}"})) --depth;
  }
}

Target Parser::names_assigned(size_t start, size_t end) const {
  Target target;
  bool in_targets = false;
  for (size_t at = start; at < end; ++at) {
    const Token& token = tokens_[at];
    const bool is_introduced =
        at > start && is_one_of(tokens_[at - 1].text, {"def", "class", "for", "as", "import"});
    if (at == start || token.starts_line || is_introduced) in_targets = true;
    const bool is_assigned =
        is_introduced ||
        is_one_of(tokens_[at + 1].text, {"=", ":", ",", "+=", "-=", "*=", "/=", "in", "["}) ||
        tokens_[at + 1].starts_line;
    if (in_targets && is_name(token) && is_assigned) target.names.push_back(token.text);
    if (!is_name(token) && !token.is(",")) in_targets = false;
  }
  return target;
}

}  // namespace tensorspec::check
