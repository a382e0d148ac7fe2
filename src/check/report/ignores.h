#pragma once

#include <map>

#include "python/file.h"

namespace tensorspec::check {

// The comments `# tensorspec: ignore` and `# tensorspec: ignore[code, …]`.
class Ignores {
 public:
  // Whether such a comment stands on a line of the span.
  bool covers(python::Span span, std::string_view code);

 private:
  // By line. No codes stands for all of them.
  using Codes = std::map<size_t, std::vector<std::string_view>>;

  static Codes read(const python::File& file);

  std::map<const python::File*, Codes> by_file_;
};

}  // namespace tensorspec::check
