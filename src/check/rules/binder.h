#pragma once

// Matching a call's arguments to parameters, for Python's functions and for the rows of tables.

#include "check/values/value.h"

namespace tensorspec::check {

struct Parameter {
  // `*rest` with no name only ends the positional parameters.
  enum class Kind : uint8_t { kRequired, kOptional, kRest, kOtherKeywords };
  using enum Kind;

  std::string_view name;
  Kind kind = kRequired;
  // A keyword for it besides its name. Without one, `*rest` takes no keyword, as in Python.
  std::string_view synonym = {};
  // Set by `bind_arguments`. For `*rest`, it is the first of those.
  const Operand* argument = nullptr;
};

struct Binding {
  Operands rest;
  std::vector<Operand> other_keywords;
};

struct Misfit {
  enum class Kind : uint8_t { kTooMany, kUnknownKeyword, kOther };

  Kind kind;
  // It follows the function's name: "lacks its argument `x`".
  std::string problem;
  // The near miss for an unknown keyword, if there is one.
  std::string help = {};
};

// Our models of functions may leave out the keywords that have no bearing on a type.
enum class Keywords : uint8_t { kAreAllListed, kMayBeLeftOut };

// The positional arguments come first.
std::expected<Binding, Misfit> bind_arguments(std::span<Parameter> parameters, Operands arguments,
                                              Keywords keywords);

// A keyword such as `device`, which has no bearing on a type.
bool is_beside_the_point(std::string_view keyword);
// The libraries take each other's words: "axis" for "dim". Other names are their own.
std::string_view role_of(std::string_view parameter);

}  // namespace tensorspec::check
