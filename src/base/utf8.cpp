#include "base/utf8.h"

#include <algorithm>
#include <bit>

#include "base/text.h"

namespace tensorspec {

char32_t take_code_point(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) {
    text.remove_prefix(1);
    return lead;
  }
  const int length = std::min(std::countl_one(lead), 4);
  char32_t code = lead & (0x7F >> length);
  text.remove_prefix(1);
  for (int i = 1; i < length && !text.empty() && is_continuation(text.front()); ++i) {
    code = (code << 6) | (text.front() & 0x3F);
    text.remove_prefix(1);
  }
  return code;
}

void append_code_point(std::string& out, char32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int trailing = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  out += static_cast<char>((0xFF80 >> trailing) | (code >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) {
    out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  }
}

size_t utf16_length(std::string_view text) {
  size_t length = 0;
  for (const char c : text) {
    if (!is_continuation(c)) length += static_cast<unsigned char>(c) >= 0xF0 ? 2 : 1;
  }
  return length;
}

std::string position_in(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const auto breaks = std::ranges::count(before, '\n');
  return cat(" at position ", utf16_length(before),
             breaks == 0 ? "" : cat(" (line ", breaks + 1, ")"));
}

bool is_word_character(char32_t code) {
  if (code < 0x80) return is_name_part(static_cast<char>(code));
  return code >= 0xC0 && code != U'×' && code != U'÷' && (code < 0x2000 || code >= 0x3040) &&
         (code < 0xFE00 || code > 0xFFFF) && (code < 0x1F000 || code >= 0x20000);
}

bool is_unicode_blank(char32_t code) {
  return code == 0x85 || code == 0xA0 || (code >= 0x2000 && code <= 0x200F) ||
         (code >= 0x2028 && code <= 0x202F) || code == 0x205F || code == 0x2060 || code == 0x3000 ||
         code == 0xFEFF;
}

}  // namespace tensorspec
