#pragma once

#include <vector>

#include "ops/sizes/size.h"
#include "python/tree.h"

namespace tensorspec::check {

struct Object;

// How an int or a tensor came to be, which leads back to where each size was set. An axis of a
// tensor shares the derivation of the int that gave its size.
struct Derivation {
  enum class Kind : uint8_t {
    // A name, an attribute or another expression that hands on its one part. With no part, the
    // size begins here: as a literal, or as what is read from a file.
    kWritten,
    // An operation has worked it out from its parts.
    kMade,
    // A window's count of positions. The parts are the length, the kernel, the stride and the
    // padding.
    kWindow,
    // The parts are its known axes.
    kTensor,
  };
  using enum Kind;

  Kind kind;
  // Null for a constant of our own Python.
  const python::Node* node;
  Size size = {};
  std::vector<Derivation*> parts = {};
  // The operator, if it is arithmetic on two parts.
  std::string_view symbol = {};
  // Counts from 1, in the order of making.
  uint32_t number = 0;

  // For the user's expression: its scope, and for an attribute, the object that has it.
  const Object* scope = nullptr;
  const Object* owner = nullptr;
  // If it is an argument: the parameter that took it, and the call.
  std::string_view parameter = {};
  python::Span call = {};
  // A layer has been made with it.
  bool is_for_constructor = false;

  // A tensor has had it as an axis.
  bool is_axis = false;
  // It was the first axis of a layer's input.
  bool is_batch = false;
  // A window has slid along it.
  bool is_side = false;
  // It comes from the side of an image that one whole model has made for another.
  bool is_generated = false;
  // It comes from a reshape whose -1 cuts across the old axes.
  bool is_ragged = false;

  // For a tensor: those that it was made from, and the latest of the user's calls to give it.
  std::vector<const Derivation*> inputs = {};
  const python::Node* given_by = nullptr;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is_in_project() const { return node != nullptr && node->span.is_in_project(); }
};

}  // namespace tensorspec::check
