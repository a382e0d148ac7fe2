#pragma once

// Trying a model that nobody calls.

#include "check/interpreter/guesses.h"

namespace tensorspec::check {

struct Subject {
  // Where its note goes.
  const Node* name;
  // The method to run, the builder, or for a library's container, the call that made it.
  const Node* definition;
  // A model, or a class or a function that makes one.
  Value value;
  // For a builder, the methods of the classes that it names. It is needless if they have all run.
  std::vector<const Node*> served = {};
};

struct Attempt {
  Record record;
  // What ended it, if anything did, and its diagnostic if that is about types.
  std::optional<ErrorCode> failure;
  std::optional<Diagnostic> clash;
  Fit fit = Fit::kNatural;
  std::vector<Guesses::Choice> choices;
  std::string guessed;
  std::vector<Edit> examples;

  [[nodiscard]] bool is_better_than(const Attempt& other) const;
};

// A definition's dotted names, each as a whole.
std::vector<const Node*> names_within(const Node& definition);
// The project's `def` of a method, even if it is decorated. Null if there is none that does work.
const Node* method_of(const Object& type, std::string_view name);
// The parameters of a builder or of a class's constructor that have no default.
std::vector<const Node*> required_arguments_of(const Object& maker);

// Edits that append a real call, if the guesses can be written as code.
std::vector<Edit> example_calls(Runtime& runtime, const Subject& subject, Operands arguments,
                                Operands inputs);

}  // namespace tensorspec::check
