#include <emscripten/bind.h>

#include <array>

#include "base/limits.h"
#include "bindings/scratch.h"
#include "broadcast/broadcast.h"

namespace tensorspec::bindings {
namespace {

constexpr int kTakeGeneralPath = -1;

// The call that runtimes make once an operation: known sizes that do broadcast. It allocates
// nothing, leaves the result in the scratch area, and gives its rank. Otherwise it changes nothing.
int broadcast_known_sizes(size_t count) {
  // From the right.
  static std::array<int64_t, kMaxRank> sizes;
  int rank = 0;
  Arguments arguments;
  for (; count > 0; --count) {
    const int own_rank = arguments.integer();
    if (own_rank < 0) return kTakeGeneralPath;
    for (int depth = own_rank - 1; depth >= 0; --depth) {
      const auto size = static_cast<int64_t>(arguments.number());
      if (size < 0) return kTakeGeneralPath;
      const int64_t so_far = depth < rank ? sizes[depth] : 1;
      __builtin_assume(so_far >= 0);
      const auto merged = broadcast_dim(Dim(so_far), Dim(size));
      if (!merged) return kTakeGeneralPath;
      sizes[depth] = merged->size();
    }
    rank = std::max(rank, own_rank);
  }
  for (int axis = 0; axis < rank; ++axis) {
    scratch.numbers[axis] = static_cast<double>(sizes[rank - 1 - axis]);
  }
  return rank;
}

}  // namespace

EMSCRIPTEN_BINDINGS(broadcast_hot) {
  emscripten::function("broadcastKnownSizes", &broadcast_known_sizes);
}

}  // namespace tensorspec::bindings
