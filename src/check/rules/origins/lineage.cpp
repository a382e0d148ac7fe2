#include "check/rules/origins/lineage.h"

#include <algorithm>

#include "check/values/object.h"

namespace tensorspec::check {
namespace {

constexpr size_t kLongestLineage = 128;

void add_once(Derivations& list, const Derivation* derivation) {
  if (list.size() < kLongestLineage && !std::ranges::contains(list, derivation))
    list.push_back(derivation);
}

bool lies_in_class(const Object* scope) {
  for (; scope != nullptr; scope = scope->parent) {
    if (scope->is(Object::kClass) || scope->find("__class__") != nullptr) return true;
  }
  return false;
}

}  // namespace

Derivations lineage_of(const Derivation& size) {
  Derivations lineage = {&size};
  for (size_t i = 0; i < lineage.size(); ++i) {
    for (const Derivation* part : lineage[i]->parts) add_once(lineage, part);
  }
  return lineage;
}

Derivations tensors_before(Derivations tensors, Callback<bool(const Derivation&)> matters) {
  for (size_t i = 0; i < tensors.size(); ++i) {
    for (const Derivation* input : tensors[i]->inputs) {
      if (matters(*input)) add_once(tensors, input);
    }
  }
  return tensors;
}

const Derivation& root_of(const Derivation& size) {
  const Derivation* root = &size;
  while (root->is(Derivation::kWritten) && !root->parts.empty()) root = root->parts[0];
  return *root;
}

Role role_of(const Derivation& size) {
  const Derivations lineage = lineage_of(size);
  if (std::ranges::any_of(lineage, &Derivation::is_ragged)) return Role::kNothing;
  if (std::ranges::any_of(lineage, &Derivation::is_batch)) return Role::kBatch;
  // Sides that are flattened with the channels make a width.
  const Derivation* own = &size;
  while (!own->is_side && own->parts.size() == 1) own = own->parts[0];
  const auto is_side = [](const Derivation* part) {
    return part->is_side || root_of(*part).is_side;
  };
  const auto is_side_or_factor = [&](const Derivation* part) {
    return is_side(part) || part->node == nullptr;
  };
  const bool is_of_sides = std::ranges::any_of(own->parts, is_side) &&
                           std::ranges::all_of(own->parts, is_side_or_factor);
  return own->is_side || is_of_sides ? Role::kSide : Role::kWidth;
}

bool is_of_model(const Derivation& size) {
  return std::ranges::any_of(lineage_of(size), [](const Derivation* each) {
    return each->is_for_constructor || (each->parts.empty() && lies_in_class(each->scope));
  });
}

}  // namespace tensorspec::check
