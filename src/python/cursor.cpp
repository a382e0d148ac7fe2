#include "python/cursor.h"

#include "base/text.h"

namespace tensorspec::python {

const Token& Cursor::peek(size_t ahead) const {
  const size_t at = position_ + ahead;
  const bool is_over = fault_ || at >= tokens_.size() ||
                       (tokens_[at].starts_line && brackets_.empty() && at != line_start_);
  return is_over ? tokens_.back() : tokens_[at];
}

const Token& Cursor::take() {
  const Token& token = peek();
  if (token.kind != Token::kEnd) ++position_;
  return token;
}

bool Cursor::eat(std::string_view spelling) {
  const bool is_next = peek().is(spelling);
  if (is_next) ++position_;
  return is_next;
}

void Cursor::expect(std::string_view spelling) {
  if (!eat(spelling)) expected(quoted(spelling));
}

void Cursor::open() { brackets_.push_back(position_++); }

void Cursor::close(std::string_view bracket) {
  expect(bracket);
  brackets_.pop_back();
}

void Cursor::expected(std::string_view what) {
  if (fault_) return;
  const Token& found = peek();
  if (found.kind == Token::kUnclosedString)
    return fail(ErrorCode::kSyntax, found.text, "This string is never closed.");
  const bool is_end = found.kind == Token::kEnd;
  const std::string_view span = is_end && position_ > 0 ? tokens_[position_ - 1].text : found.text;
  fail(ErrorCode::kSyntax, span,
       cat("Expected ", what, is_end ? " after this." : cat(", but found ", quoted(span), ".")));
}

void Cursor::fail(ErrorCode code, std::string_view span, std::string_view message,
                  std::string_view help) {
  if (!fault_) fault_ = {Error(code, message, help), span, position_, brackets_};
}

std::string_view Cursor::since(std::string_view first) const {
  const char* end = position_ == 0
                        ? first.data()
                        : tokens_[position_ - 1].text.data() + tokens_[position_ - 1].text.size();
  return {first.data(), std::max(end, first.data())};
}

const Node* Cursor::make(Node::Kind kind, std::string_view first, std::string_view text,
                         Nodes children) {
  return file_.add(kind, since(first), text, children);
}

const Node* Cursor::make(Node::Kind kind, std::string_view first, std::string_view text,
                         std::initializer_list<const Node*> children) {
  return make(kind, first, text, Nodes(children));
}

}  // namespace tensorspec::python
