#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "base/utf8.h"

namespace tensorspec {

// The wrapper only ever passes well-formed UTF-8, so the fuzzer's bytes are made into that.
inline std::string as_text(const uint8_t* data, size_t size) {
  std::string text;
  for (std::string_view rest(reinterpret_cast<const char*>(data), size); !rest.empty();) {
    const char32_t code = take_code_point(rest);
    append_code_point(text, (code >= 0xD800 && code < 0xE000) || code > 0x10FFFF ? 0xFFFD : code);
  }
  return text;
}

inline void require(bool holds, const char* law) {
  if (holds) return;
  static_cast<void>(std::fprintf(stderr, "Broken: %s\n", law));
  std::abort();
}

}  // namespace tensorspec
