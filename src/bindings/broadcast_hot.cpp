// The call that runtimes make once an operation: sizes under 2^31 that do broadcast. It allocates
// nothing, and is exported bare, because embind's wrapper would cost as much as the work.

#include <emscripten/emscripten.h>

#include <array>

#include "base/limits.h"
#include "broadcast/broadcast.h"

namespace {

using tensorspec::Dim;
using tensorspec::kMaxRank;

// The result so far, then the next shape. Each has its last axis first.
std::array<std::array<uint32_t, kMaxRank>, 2> sizes;

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE uint32_t* small_sizes() { return sizes[0].data(); }

// Folds the next shape into the result, and gives its new rank, or -1 on a conflict.
EMSCRIPTEN_KEEPALIVE int broadcast_small(int rank, int next_rank) {
  for (int depth = 0; depth < next_rank; ++depth) {
    const auto merged =
        broadcast_dim(Dim(depth < rank ? sizes[0][depth] : 1), Dim(sizes[1][depth]));
    if (!merged) return -1;
    sizes[0][depth] = merged->size();
  }
  return std::max(rank, next_rank);
}
}
