#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tensorspec {

constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

// Removes and returns the first code point of non-empty `text`.
char32_t take_code_point(std::string_view& text);

void append_code_point(std::string& out, char32_t code);

// The length that JavaScript would give `text`.
size_t utf16_length(std::string_view text);

// " at position 12", counted as JavaScript counts, with the line if there are several.
std::string position_in(std::string_view text, size_t offset);

// A letter, digit or underscore. Outside ASCII, that is all but the blocks of symbols.
bool is_word_character(char32_t code);

// The spaces and invisible marks outside ASCII that come with pasted text.
bool is_unicode_blank(char32_t code);

}  // namespace tensorspec
