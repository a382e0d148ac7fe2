#pragma once

// Questions about where a size comes from.

#include "base/callback.h"
#include "check/values/derivation.h"

namespace tensorspec::check {

using Derivations = std::vector<const Derivation*>;

// What an axis counts. A size that mixes several has the latest of these.
enum class Role : uint8_t { kWidth, kSide, kBatch, kNothing };

Role role_of(const Derivation& size);

// The size and all that it was worked out from, nearest first, up to a limit.
Derivations lineage_of(const Derivation& size);
// The same for tensors, through those that pass the test.
Derivations tensors_before(Derivations tensors, Callback<bool(const Derivation&)> matters);

// Past the names that hand it on.
const Derivation& root_of(const Derivation& size);
// It is set in a class, or for a constructor, and so belongs to a model and not to its data.
bool is_of_model(const Derivation& size);

}  // namespace tensorspec::check
