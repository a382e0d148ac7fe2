#include "check/report/ignores.h"

#include <algorithm>

#include "base/text.h"
#include "python/lexer.h"

namespace tensorspec::check {

Ignores::Codes Ignores::read(const python::File& file) {
  constexpr std::string_view kMark = "tensorspec:";
  Codes by_line;
  if (!file.text().contains(kMark)) return by_line;
  for (const std::string_view comment : python::comments_in(file.text())) {
    // It may follow another tool's, as in `# noqa # tensorspec: ignore`.
    for (std::string_view rest : parts_of(comment, '#')) {
      rest = trim(rest);
      if (!strip_prefix(rest, kMark)) continue;
      rest = trim(rest);
      if (!strip_prefix(rest, "ignore") || (!rest.empty() && !is_space(rest[0]) && rest[0] != '['))
        continue;
      auto& codes = by_line[python::Span(file, comment).line()];
      rest = trim(rest);
      if (!strip_prefix(rest, "[")) continue;
      codes = parts_of(rest.substr(0, rest.find(']')), ',');
      for (std::string_view& code : codes) code = trim(code);
      // Empty brackets name no code.
      if (codes.empty()) codes.emplace_back();
    }
  }
  return by_line;
}

bool Ignores::covers(python::Span span, std::string_view code) {
  const auto [entry, is_new] = by_file_.try_emplace(span.file());
  Codes& by_line = entry->second;
  if (is_new) by_line = read(*span.file());
  if (by_line.empty()) return false;
  return std::any_of(by_line.lower_bound(span.line()), by_line.upper_bound(span.after().line()),
                     [&](const auto& each) {
                       return each.second.empty() || std::ranges::contains(each.second, code);
                     });
}

}  // namespace tensorspec::check
