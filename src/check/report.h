#pragma once

// What checking a program finds. Spans are views into the source, and names into `sizes`.

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "broadcast/gradient.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::check {

struct TypedValue {
  std::string_view name;
  DType dtype;
  Shape shape;
};

struct Broadcast {
  std::string_view span;
  std::vector<Shape> operands;
  Shape shape;
  // Empty when unknown sizes leave them open.
  std::optional<std::vector<Axes>> gradient_axes;
};

struct Label {
  std::string_view span;
  std::string text;
};

struct Diagnostic {
  bool is_error;
  std::string_view code;
  std::string message;
  std::string help;
  std::string_view span;
  // The operands, with their types.
  std::vector<Label> labels;
  // The user's calls that led here, outermost first.
  std::vector<std::string_view> calls;
};

// What is no fault.
struct Note {
  std::string_view code;
  std::string message;
  std::string_view span;
};

struct Report {
  SizeTable sizes;
  std::vector<TypedValue> values;
  std::vector<Broadcast> broadcasts;
  std::vector<Diagnostic> diagnostics;
  std::vector<Note> notes;

  // A loop or a function passes one place many times, so each of these drops a repeat.
  void add(TypedValue value);
  void add(Broadcast broadcast);
  void add(Diagnostic diagnostic);
  void add(Note note);

 private:
  bool is_new(std::string_view span, std::string_view what);

  std::unordered_set<std::string> seen_;
};

}  // namespace tensorspec::check
