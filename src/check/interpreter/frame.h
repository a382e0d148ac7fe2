#pragma once

// The interpreter's own state, which no rule sees.

#include <map>

#include "check/rules/call.h"

namespace tensorspec::check {

// How a statement ended, if not with an error.
enum class Flow : uint8_t { kOn, kContinue, kBreak, kReturn, kPause };

struct Condition {
  std::optional<bool> holds;
  // Why that is not known.
  const Loss* cause = nullptr;
};

// A `return`, `break` or `continue` that the program may have taken.
struct Exit {
  Flow flow;
  Heap::Moment moment;
  Value value;
  const Loss* cause = nullptr;
};

// The part of a frame that only a generator has.
struct Generation {
  // The iterator that it fills.
  Object* items = nullptr;
  // If not, it runs on past a `yield`, and the item waits in the iterator.
  bool may_pause = false;
  // It has run on so, and may have missed what the code that draws on it does with an item.
  bool is_ahead = false;
  // While it finds its way back to the `yield` at which it paused: that statement's offset.
  std::optional<size_t> resumes_at;
  Value sent = None{};
};

struct Frame {
  Object* scope;
  Frame* caller = nullptr;
  const Object* function = nullptr;
  // The user's call that made it.
  Span call_span;
  Operands arguments;
  int doubts_at_entry = 0;
  Value result = None{};
  Generation generation;
  std::vector<Exit> exits;
  // The names that `global` and `nonlocal` send to another scope.
  std::vector<std::pair<std::string_view, Object*>> outer_names;
  bool is_showing = false;
};

// Where the failure that is travelling began.
struct Raised {
  // For one that began in an installed package, or in our stand-ins for it.
  struct InPackage {
    Span span;
    bool is_about_sizes;
    // A layer that the package was given with no tensor, and so may have been rebuilding.
    Object* half_changed = nullptr;
  };

  Value exception;
  Span span;
  std::vector<Span> calls;
  Advice advice;
  // The flag whose default led to it.
  const Loss* flag = nullptr;
  // What the statements that it has cut short have lost.
  Loss* loss = nullptr;
  std::optional<InPackage> in_package;
};

// The imports of a module in a large package.
struct DeferredImports {
  // With no statement, it is a definition that one of our stand-ins replaces.
  struct Import {
    const Node* statement = nullptr;
    const Node* alias = nullptr;
    bool is_doubtful = false;
  };

  std::map<std::string_view, Import> by_name;
  std::vector<const Node*> stars;
  // They are kept out of the heap, since undoing a branch must leave them.
  std::map<std::string_view, Value> imported;
};

// One run of one of the user's statements, apart from the statements within it.
struct Visit {
  bool has_tensor = false;
  // An error was reported, so the statement has been checked.
  bool has_fault = false;
  // Those that have reached a tensor in it.
  std::vector<const Loss*> losses;
};

inline bool is_about_types(const Error& error) {
  return error.code == ErrorCode::kShapeMismatch || error.code == ErrorCode::kDTypeMismatch;
}

// `c` for `import a.b as c`, and `a` for `import a.b`.
std::string_view name_bound_by(const Node& alias);

// The dtype in an annotation such as `float32[batch, 3]`.
std::optional<DType> declared_dtype(const Node& annotation);

// Whether one of them is a tensor, may be one, or is a list of them.
bool has_tensor_among(Operands operands);

struct Arguments {
  std::vector<Operand> values;
  // Those of a `**options` that it holds on some paths only.
  std::vector<std::string_view> optional_keywords;
  bool are_counted = true;
  const Loss* cause = nullptr;
};

}  // namespace tensorspec::check
