#pragma once

#include <optional>
#include <span>
#include <string>

#include "notation/dialects.h"

namespace tensorspec {

// One way of writing a dtype.
struct Spelling {
  std::string text;
  // `loosened(text)`.
  std::string key;
  DType dtype;
  // Empty for a spelling that belongs to no one ecosystem, such as "fp16".
  std::optional<Dialect> dialect;
  // "i8" for int64: NumPy counts bytes where the others count bits.
  bool counts_bytes;
};

// Lower case, without underscores, hyphens and spaces.
std::string loosened(std::string_view text);

std::span<const Spelling> all_spellings();

}  // namespace tensorspec
