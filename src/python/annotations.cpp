// Annotations that Python never evaluates: those in strings, and those in comments.

#include <algorithm>

#include "base/text.h"
#include "dtype/dtype.h"
#include "python/statements.h"

namespace tensorspec::python {
namespace {

using enum Node::Kind;

// As "float32[2, 3]" does.
bool starts_with_dtype(std::string_view text) {
  return text.contains('[') && find_by_name(text.substr(0, text.find('['))).has_value();
}

bool assigns(const Node& statement, std::string_view name) {
  if (!statement.is(kAssign)) return false;
  const Nodes targets =
      statement[0].is(kTuple) ? statement[0].children : statement.children.first(1);
  return std::ranges::any_of(
      targets, [&](const Node* each) { return each->is(kName) && each->text == name; });
}

}  // namespace

const Node* ExpressionParser::parse_apart(std::string_view text) {
  ExpressionParser inner(text, file_);
  inner.is_in_annotation_ = true;
  const Node* node = inner.parse_expression();
  return inner.fault_ || inner.peek().kind != Token::kEnd ? nullptr : node;
}

const Node* ExpressionParser::parse_annotation() {
  is_in_annotation_ = true;
  const Node* written = parse_item();
  is_in_annotation_ = false;
  const bool is_quoted = !fault_ && written->is(kString) && written->children.size() == 1 &&
                         (*written)[0].is(kPiece) && (*written)[0].text.ends_with(']');
  const Node* inner = is_quoted ? parse_apart((*written)[0].text) : nullptr;
  return inner != nullptr && inner->is(kSubscript) ? inner : written;
}

std::string_view StatementParser::gap_before_token() const {
  const char* end = tokens_[position_].kind == Token::kEnd ? std::to_address(file_.text().end())
                                                           : tokens_[position_].text.data();
  return {position_ == 0 ? file_.text().data() : std::to_address(tokens_[position_ - 1].text.end()),
          end};
}

const Node* StatementParser::parse_declaration_in(std::string_view line) {
  line = trim(line);
  if (!strip_prefix(line, "#") || !line.contains(':')) return nullptr;
  line = trim(line.substr(0, line.find('#')));
  const std::string_view name = line.substr(0, line.find(':'));
  const std::string_view type = trim(line.substr(std::min(name.size() + 1, line.size())));
  if (name.empty() || !std::ranges::all_of(name, is_name_part) || !starts_with_dtype(type))
    return nullptr;
  const Node* annotation = parse_apart(type);
  if (annotation == nullptr || !annotation->is(kSubscript)) return nullptr;
  return file_.add(kAnnotated, line, "#",
                   std::array<const Node*, 3>{file_.add(kName, name, name, {}), annotation});
}

// A declaration stands above the statement that it comes before, or beside the one before that. If
// that statement assigns its name, it is about what is assigned.
void StatementParser::parse_line_with_comments(List& statements) {
  List declarations;
  const std::string_view above = gap_before_token();
  if (above.contains('[')) {
    const auto lines = parts_of(above, '\n');
    const bool starts_block = position_ == 0 || tokens_[position_ - 1].is(":");
    for (const std::string_view line : lines) {
      const bool is_beside = line.data() == above.data() && !starts_block;
      declarations.push_back(is_beside ? nullptr : parse_declaration_in(line));
    }
    std::erase(declarations, nullptr);
  }
  const size_t first = statements.size();
  parse_line(statements);
  if (statements.size() == first) return;
  const Node& statement = *statements.back();
  const std::string_view after = statement.is(kAssign) ? gap_before_token() : "";
  const Node* beside = parse_declaration_in(after.substr(0, after.find('\n')));
  if (beside != nullptr) declarations.push_back(beside);

  auto place = static_cast<ptrdiff_t>(first);
  for (const Node* each : declarations) {
    const bool is_nameless = each == beside && (*each)[0].text == "type";
    const bool is_assigned = is_nameless || assigns(statement, (*each)[0].text);
    if (is_assigned && statement.children.size() == 2 && !statement[0].is(kTuple)) {
      statements.back() = file_.add(kAnnotated, statement.span, "#",
                                    std::array{&statement[0], &(*each)[1], &statement[1]});
    } else if (is_assigned && !is_nameless) {
      statements.push_back(each);
    } else if (each != beside && (*each)[0].text != "type") {
      statements.insert(statements.begin() + place++, each);
    }
  }
}

}  // namespace tensorspec::python
