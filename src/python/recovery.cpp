// Reading on after a syntax error.

#include "base/text.h"
#include "python/statements.h"

namespace tensorspec::python {

size_t StatementParser::find_restart(size_t start) const {
  const Token& first = tokens_[start];
  int open = 0;
  // After a line that opens a block, the block is part of the same error.
  bool is_in_block = false;
  for (size_t at = start;; ++at) {
    const Token& token = tokens_[at];
    if (token.kind == Token::kEnd) return at;
    if (at > start && token.starts_line) {
      const bool is_outer = token.indent <= first.indent;
      const bool assigns = token.kind == Token::kName &&
                           is_one_of(tokens_[at + 1].text, {"=", ":", "+=", "-=", "*=", "/="});
      const bool is_statement =
          assigns ||
          is_one_of(token.text, {"def", "class", "return", "import", "while", "with", "print"});
      const bool continues = is_one_of(token.text, {"elif", "else", "except", "finally"}) ||
                             (first.is("@") && !is_in_block);
      is_in_block = is_in_block || first.kind == Token::kKeyword || tokens_[at - 1].is(":");
      if (!continues && (open > 0 ? is_outer && is_statement : is_outer || !is_in_block)) return at;
    }
    if (token.kind != Token::kSymbol) continue;
    if (is_one_of(token.text, {"(", "[", "{"})) ++open;
    if (is_one_of(token.text, {")", "]", "}"})) --open;
  }
}

const Node* StatementParser::recover(size_t start) {
  Fault fault = *std::exchange(fault_, std::nullopt);
  brackets_.clear();
  position_ = find_restart(start);
  // A half-typed call swallows the lines after it. The fault is its bracket, not what they hold.
  while (!fault.brackets.empty() && fault.brackets.back() >= position_) fault.brackets.pop_back();
  if (!fault.brackets.empty() && fault.position >= position_ &&
      fault.error.code == ErrorCode::kSyntax) {
    fault.span = tokens_[fault.brackets.back()].text;
    fault.error.message = cat("This ", quoted(fault.span), " is never closed.");
  }
  List names;
  for (size_t at = start; at < position_; ++at) {
    const Token& token = tokens_[at];
    if (token.kind != Token::kName || (at > start && tokens_[at - 1].is("."))) continue;
    const bool is_introduced =
        at > start && is_one_of(tokens_[at - 1].text, {"def", "class", "for", "as", "import"});
    const bool leads = token.starts_line || tokens_[at - 1].is(",");
    const bool is_assigned =
        is_introduced ||
        (leads && is_one_of(tokens_[at + 1].text, {"=", ":", "+=", "-=", "*=", "/=", "in"})) ||
        (token.starts_line && tokens_[at + 1].is(","));
    const Node* name = file_.add(Node::Kind::kName, token.text, token.text, {});
    names.push_back(is_assigned ? file_.add(Node::Kind::kAssign, token.text, token.text, {&name, 1})
                                : name);
  }
  const Node* invalid = make(Node::Kind::kInvalid, tokens_[start].text, {}, names);
  file_.add_error(invalid, fault.span, std::move(fault.error));
  return invalid;
}

}  // namespace tensorspec::python
