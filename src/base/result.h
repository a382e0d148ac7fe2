#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace tensorspec {

enum class ErrorCode : uint8_t {
  kInvalidArgument,
  kUnknownDType,
  kAmbiguousDType,
  kUnsupportedDType,
  kDTypeMismatch,
  kInvalidShape,
  kShapeMismatch,
  kUnknownDimension,
  kSyntax,
  kMissingAttribute,
  kLimitExceeded,
  // The rest are only ever the checker's.
  kUnsupported,
  kUndefinedName,
  kRaised,
  kUnmodelled,
};

// "invalid-argument", as users see it.
std::string_view name_of(ErrorCode code);

// Its special members are out of line because every TRY would otherwise inline them.
struct Error {
  Error(ErrorCode code, std::string_view message, std::string_view help);
  Error(const Error& other);
  Error(Error&& other) noexcept;
  Error& operator=(const Error& other);
  Error& operator=(Error&& other) noexcept;
  ~Error();

  ErrorCode code;
  std::string message;
  // What to do about it; empty when that is not known.
  std::string help;
};

template <class T>
using Result = std::expected<T, Error>;
using Status = Result<void>;
using Failure = std::unexpected<Error>;

Failure fail(ErrorCode code, std::string_view message, std::string_view help = {});

}  // namespace tensorspec

// The value of an `expected`; on failure, returns the error from the enclosing function.
#define TRY(...)                                                  \
  ({                                                              \
    auto tried = (__VA_ARGS__);                                   \
    if (!tried) return std::unexpected(std::move(tried).error()); \
    *std::move(tried);                                            \
  })
