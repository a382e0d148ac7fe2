#include "base/result.h"

#include <array>

namespace tensorspec {

std::string_view name_of(ErrorCode code) {
  static constexpr std::array kNames = {
      "invalid-argument", "unknown-dtype",
      "ambiguous-dtype",  "unsupported-dtype",
      "dtype-mismatch",   "invalid-shape",
      "shape-mismatch",   "unknown-dimension",
      "syntax",           "missing-attribute",
      "limit-exceeded",   "unsupported",
      "undefined-name",   "raised",
      "skipped",
  };
  static_assert(kNames.size() == std::to_underlying(ErrorCode::kUnmodelled) + 1);
  return kNames[std::to_underlying(code)];
}

Error::Error(ErrorCode code, std::string_view message, std::string_view help)
    : code(code), message(message), help(help) {}
Error::Error(const Error& other) = default;
Error::Error(Error&& other) noexcept = default;
Error& Error::operator=(const Error& other) = default;
Error& Error::operator=(Error&& other) noexcept = default;
Error::~Error() = default;

Failure fail(ErrorCode code, std::string_view message, std::string_view help) {
  return Failure(std::in_place, code, message, help);
}

}  // namespace tensorspec
