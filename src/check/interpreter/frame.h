#pragma once

// The interpreter's own state, which no rule sees.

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
  Value exception;
  Span span;
  std::vector<Span> calls;
  Advice advice;
  // The flag whose default led to it.
  const Loss* flag = nullptr;
  // What the statements that it has cut short have lost.
  Loss* loss = nullptr;
  bool is_from_installed_code = false;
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
