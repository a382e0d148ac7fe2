#pragma once

// The syntax of Python 3.12. It knows nothing of tensors.

#include <cstdint>
#include <span>
#include <string_view>

#include "python/span.h"

namespace tensorspec::python {

struct Node {
  // After each kind: its `text`, if it has one, and its children. One marked ? may be null.
  enum class Kind : uint8_t {
    kName,           // The name.
    kNumber,         // The literal.
    kConstant,       // "None", "True", "False" or "...".
    kNotebookLine,   // Such as "%run a.py" or "!ls". It may also be a statement.
    kString,         // Pieces and Fields.
    kPiece,          // Text between the quotes, with its escapes. Its span starts with the prefix.
    kField,          // What follows the expression, such as "!r:>3". The expression.
    kTuple,          // The items.
    kList,           // The items.
    kSet,            // The items.
    kDict,           // Pairs and DoubleStarreds.
    kPair,           // Key, value.
    kStarred,        // The operand.
    kDoubleStarred,  // The operand.
    kKeyword,        // The name. The value.
    kAttribute,      // The name. The object.
    kSubscript,      // Object, index.
    kSlice,          // Start?, stop?, step?.
    kCall,           // The callee, then the arguments.
    kUnary,          // The symbol, or "not". The operand.
    kBinary,         // The symbol, "and" or "or". Left, right.
    kComparisons,    // The first operand, then Comparisons.
    kComparison,     // The symbol, such as "not in". The right operand.
    kConditional,    // Condition, then, otherwise.
    kNamed,          // Target, value: `:=`, or a pattern's `as`.
    kComprehension,  // "[" or "{". The element, then Fors and conditions.
    kGenerator,      // Its first iterable, and the loops that it stands for, which call that ".0".
    kAwait,          // The operand.
    kYield,          // "from", or nothing. The operand?.
    kLambda,         // Parameters, the body.
    kParameters,     // Parameters.
    kParameter,      // "", "*" or "**". Name?, annotation?, default?.

    kBlock,       // The statements.
    kExpression,  // The expression.
    kAssign,      // The targets, then the value.
    kUpdate,      // The operator, without its "=". Target, value.
    kAnnotated,   // "#" for a comment, '"' for a string, or nothing. Target, annotation, value?.
    kReturn,      // The value?.
    kDelete,      // The targets.
    kPass,        //
    kBreak,       //
    kContinue,    //
    kRaise,       // The exception?.
    kAssert,      // Condition, message?.
    kGlobal,      // "global" or "nonlocal". The names.
    kImport,      // After `from`, the module. Aliases.
    kAlias,       // What is imported. The name that it gets?.
    kIf,          // Condition, then, otherwise?.
    kWhile,       // Condition, body, otherwise?.
    kFor,         // Target, iterable, body?, otherwise?.
    kWith,        // WithItems, then the body.
    kWithItem,    // The context, the target?.
    kTry,         // Body, otherwise?, finally?, then Handlers.
    kHandler,     // The class?, the name?, the body.
    kMatch,       // The subject, then Cases.
    kCase,      // Pattern, guard?, body. A pattern is written as the expression that it looks like.
    kFunction,  // "generator", "async" or nothing. Name, Parameters, annotation?, body, then
                // decorators.
    kClass,     // Name, a Call with the bases as its arguments, body, then decorators.
    kTypeAlias,  // The name.
    kInvalid,    // Its Names; those that it may bind are inside an Assign.
  };

  Kind kind;
  Span span;
  std::string_view text;
  std::span<const Node* const> children;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  const Node& operator[](size_t index) const { return *children[index]; }
};

using Nodes = std::span<const Node* const>;

inline Nodes parameters_of(const Node& function) {
  return function[function.is(Node::Kind::kLambda) ? 0 : 1].children;
}

}  // namespace tensorspec::python
