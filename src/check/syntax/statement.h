#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tensorspec::check {

// An expression is a list of these in postfix order: each takes the `arity` values before it. So
// evaluating is a loop, and a sum of 100,000 terms needs no stack.
struct Node {
  enum class Kind : uint8_t {
    kName,
    // A name that means a size, whatever it is bound to.
    kSizeName,
    kNumber,
    kString,
    // None, `...`, and the missing parts of a slice.
    kNone,
    kEllipsis,
    kUnary,
    kBinary,
    kList,
    kTuple,
    kSlice,
    kAttribute,
    kIndex,
    // Gives the value before it the name of a parameter.
    kKeyword,
    kCall,
  };

  Kind kind;
  uint32_t arity;
  // The name, literal or operator.
  std::string_view text;
  // The whole subexpression.
  std::string_view span;
};

using Expression = std::vector<Node>;

// A name, or names that a sequence is unpacked into.
struct Target {
  std::vector<std::string_view> names;
  bool unpacks = false;
};

struct Statement {
  enum class Kind : uint8_t {
    // With no targets, it is a bare expression.
    kAssignment,
    // `x: float32[n, 3]`. The value is a list of the sizes.
    kDeclaration,
    // `import module as target`.
    kImport,
    // The targets are the names that it may have meant to assign, and the value all that it has.
    kInvalid,
  };

  Kind kind = Kind::kAssignment;
  std::string_view span;
  std::vector<Target> targets;
  Expression value;
  // The dtype of a declaration, the module of an import, or the operator of `x += y`.
  std::string_view detail;
  std::optional<Error> error;
};

}  // namespace tensorspec::check
