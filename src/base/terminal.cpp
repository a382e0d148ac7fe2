#include "base/terminal.h"

#include "base/text.h"

namespace tensorspec {
namespace {

// How ESC looks once it has been through a log file, JSON or a browser.
bool strip_visible_escape(std::string_view& text) {
  for (const std::string_view spelling :
       {"^[", "\\x1b", "\\u001b", "\\033", "#033", "␛", "\uFFFD"}) {
    if (strip_prefix(text, spelling)) return true;
  }
  return false;
}

// The length of the escape sequence that `text` starts with, or 0.
size_t escape_length(std::string_view text) {
  std::string_view rest = text;
  const bool is_raw = strip_prefix(rest, "\x1b");
  const bool is_marked = is_raw || strip_visible_escape(rest);
  const auto taken = [&] { return text.size() - rest.size(); };
  if (is_raw && strip_prefix(rest, "]")) {
    // A title or a link, which ends at BEL or at the next ESC.
    const size_t end = std::min(rest.find_first_of("\a\x1b\n"), rest.size());
    return taken() + end + (rest.substr(end).starts_with('\a') ? 1 : 0);
  }
  if (is_raw && (strip_prefix(rest, "\\") || strip_prefix(rest, "(B"))) return taken();
  if (!strip_prefix(rest, "[")) return 0;
  const size_t end = rest.find_first_not_of(is_raw ? "0123456789;:?" : "0123456789;");
  if (end == std::string_view::npos) return 0;
  // With no ESC at all, only a colour is safe to tell from a shape such as "[m, n]".
  const bool is_colour = rest[end] == 'm' && (is_marked || end > 0);
  return is_colour || (is_raw && is_name_start(rest[end]) && is_ascii(rest[end]))
             ? taken() + end + 1
             : 0;
}

}  // namespace

std::string without_escapes(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    const bool may_start = std::string_view("\x1b[^\\#\xE2\xEF").contains(text.front());
    const size_t length = may_start ? escape_length(text) : 0;
    if (length == 0) out += text.front();
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return out;
}

}  // namespace tensorspec
