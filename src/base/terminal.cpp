#include "base/terminal.h"

#include <algorithm>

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

constexpr size_t kLongestPrefix = 120;

size_t length_through(std::string_view line, std::string_view ending) {
  const size_t at = line.find(ending);
  return at == std::string_view::npos ? 0 : at + ending.size();
}

// The length of a prefix that shows what it is even on one line alone, or 0.
size_t tag_length(std::string_view line) {
  line = line.substr(0, kLongestPrefix);
  const std::string_view word = line.substr(0, line.find(' '));
  if (line.starts_with('>')) return 1;
  // pytest, torchrun, MPI, Ray and Docker Compose.
  if (line.starts_with("E   ")) return 3;
  if (line.starts_with('['))
    return std::max(length_through(word, "]:"), length_through(word, ">:"));
  if (line.starts_with('(') && line.substr(0, line.find(')')).contains("pid="))
    return length_through(line, ")");
  const std::string_view after_word = trim(line.substr(word.size()));
  if (!word.empty() && (after_word == "|" || after_word.starts_with("| ")))
    return length_through(line, "|");
  const bool is_time = std::ranges::count(word, ':') == 2 && is_digit(word[0]);
  return is_time && word.find_first_not_of("0123456789-:.,TZ") == std::string_view::npos
             ? word.size()
             : 0;
}

// How much of their start all lines share, digits aside, up to a mark that could end a prefix.
size_t shared_prefix_length(std::span<const std::string_view> lines) {
  std::string_view shared;
  size_t count = 0;
  const auto alike = [](char a, char b) { return a == b || (is_digit(a) && is_digit(b)); };
  for (const std::string_view line : lines) {
    if (trim(line).empty()) continue;
    if (count++ == 0) shared = line.substr(0, kLongestPrefix);
    shared = shared.substr(0, std::ranges::mismatch(shared, line, alike).in1 - shared.begin());
  }
  const size_t length = shared.find_last_of(":|>]#") + 1;
  const bool leaves_text =
      std::ranges::any_of(lines, [&](std::string_view line) { return line.size() > length; });
  return count > 1 && leaves_text && !shared.substr(0, length).contains("Error") ? length : 0;
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find_first_of("\r\n")));
    text.remove_prefix(lines.back().size());
    strip_prefix(text, "\r");
    strip_prefix(text, "\n");
  }
  return lines;
}

std::string without_line_prefixes(std::string_view text) {
  std::vector<std::string_view> lines = lines_of(text);
  const auto drop = [](std::string_view& line, size_t length) {
    line.remove_prefix(std::min(length, line.size()));
    if (length > 0) strip_prefix(line, " ");
    return length > 0;
  };
  const auto drop_tags = [&](std::string_view& line) {
    while (drop(line, tag_length(line))) {
    }
  };
  std::ranges::for_each(lines, drop_tags);
  const size_t shared = shared_prefix_length(lines);
  return join(lines, "\n", [&](std::string_view line) {
    if (drop(line, shared)) drop_tags(line);
    return line;
  });
}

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
